//! The readers of the number and string properties, seated side by side in a few grammars.
//!
//! There are too many to compile a parser for each. A line picks its reader by a key, as `07:`.

mod limits;

use crate::specimen::Specimen;
pub use limits::{Limits, unscaled};
use std::fmt::Write;
use std::sync::LazyLock;

const SEATS_PER_GRAMMAR: usize = 64;

/// Each unit, with the digits of its multiplier and the decimal places of those.
pub const UNITS: [(&str, u32, usize); 6] = [
    ("x", 1, 0),
    ("k", 1000, 0),
    ("h", 3600, 0),
    ("max", u32::MAX, 0),
    ("in", 254, 4),
    ("u", 1, 6),
];

/// Their declaration, as `_all`.
pub fn units() -> String {
    let units = UNITS.map(|(unit, digits, places)| format!("{unit:?} {digits}e-{places}"));
    format!("units _all = {};\n", units.join(" | "))
}

/// Each reader, and an input that it takes.
static READERS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let mut readers: Vec<_> = Limits::all().iter().enumerate().flat_map(integers).collect();
    for (reader, sample) in [("f32", "-1.25e-7"), ("f64", "6.02214076e+23")] {
        readers.push((reader.into(), sample.into()));
        readers.push((format!("{reader}(-0.1..=0.3)"), "0.25".into()));
    }
    for max in [1, 8, 254, 255, 256] {
        let sample = if max < 8 { r#""a""# } else { r#""ab\n\u00e9é""# };
        readers.push((format!("quoted(max = {max})"), sample.into()));
    }
    readers
});

fn integers((index, limits): (usize, &Limits)) -> Vec<(String, Vec<u8>)> {
    let (least, most) = (*limits.range.start(), *limits.range.end());
    let (sign, size) = (if most < 0 { "-" } else { "" }, most.unsigned_abs());
    let mut readers = vec![
        (limits.reader(""), most.to_string()),
        (limits.reader("hex, "), format!("{sign}{size:x}")),
        (limits.reader("prefix, "), format!("{sign}{size:#x}")),
    ];
    for &digits in limits.digit_counts() {
        let sample = format!("{sign}{:0digits$}", most.min(7).unsigned_abs());
        for base in ["", "hex, "] {
            readers.push((limits.reader(&format!("{base}digits = {digits}, ")), sample.clone()));
        }
    }
    for (places, options) in Limits::scales(index) {
        let exponent = if options.is_empty() { "" } else { "e0" };
        readers.push((limits.fixed_reader(places, options), unscaled(least, places) + exponent));
    }
    let option = "units = _all, ";
    readers.push((limits.reader(option), format!("{most}x")));
    readers.push((limits.fixed_reader(3, option), unscaled(least, 3) + "x"));
    let low_first = most.to_le_bytes()[..limits.bytes].to_vec();
    let high_first = low_first.iter().rev().copied().collect();
    let binary = [
        (limits.reader("le, "), low_first),
        (limits.reader("be, "), high_first),
        (limits.varint_reader(), limits.varint(most)),
    ];
    readers.into_iter().map(|(reader, sample)| (reader, sample.into())).chain(binary).collect()
}

/// The grammars.
pub fn specimens() -> impl Iterator<Item = Specimen> {
    (0..READERS.len().div_ceil(SEATS_PER_GRAMMAR)).map(specimen)
}

/// The grammar that holds a reader, and its seat there.
pub fn seat(reader: &str) -> (Specimen, usize) {
    let index = READERS.iter().position(|it| it.0 == reader);
    let index = index.unwrap_or_else(|| panic!("add `{reader}` to the readers that are folded"));
    (specimen(index / SEATS_PER_GRAMMAR), index % SEATS_PER_GRAMMAR)
}

/// The line that gives `input` to the reader in a seat.
pub fn line(seat: usize, input: &[u8]) -> Vec<u8> {
    [format!("{seat:02}:").as_bytes(), input, b"\n"].concat()
}

fn specimen(number: usize) -> Specimen {
    let readers = READERS.chunks(SEATS_PER_GRAMMAR).nth(number).unwrap();
    let (mut grammar, mut samples) = (String::from("messages line until EOL;\nline"), Vec::new());
    for (seat, (reader, sample)) in readers.iter().enumerate() {
        let joint = if seat == 0 { '=' } else { '|' };
        write!(grammar, "\n  {joint} \"{seat:02}:\" value:{reader} -> Seat{seat}").unwrap();
        samples.push(line(seat, sample));
    }
    Specimen::new(format!("readers_{number}"), grammar + ";\n" + &units(), samples)
}
