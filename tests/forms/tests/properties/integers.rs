//! Integers and fixed-point numbers agree with wide arithmetic at every edge.

use crate::reading::{judge, read_lines};
use fastrand::Rng;
use gramlet::ErrorKind;
use gramlet_forms::forms;
use gramlet_tests::arithmetic::{integer, prefixed, scaled};
use gramlet_tests::delivery::Delivery;
use gramlet_tests::readers::{Limits, unscaled};
use num_bigint::BigInt;
use serde_json::json;

/// Checks the reader with these options on each edge, as `write` spells its magnitude.
fn check(
    limits: &Limits,
    options: &str,
    write: impl Fn(u128) -> Vec<String>,
    meaning: impl Fn(&str) -> BigInt,
) {
    let spell = |value: i128| {
        let sign = if value < 0 {
            "-"
        } else if limits.is_signed && value % 2 == 0 {
            "+"
        } else {
            ""
        };
        write(value.unsigned_abs()).into_iter().map(move |digits| format!("{sign}{digits}"))
    };
    let lines: Vec<_> = limits.edges().into_iter().flat_map(spell).collect();
    let reader = limits.reader(options);
    read_lines(&reader, &lines, |line, result| {
        assert_eq!(result, judge(limits, meaning(line)), "{reader} on `{line}`");
    });
}

#[test]
fn decimal() {
    for limits in Limits::all() {
        check(
            &limits,
            "",
            |it| vec![format!("{it}"), format!("{it:045}")],
            |line| integer(line, 10),
        );
    }
}

#[test]
fn hexadecimal() {
    for limits in Limits::all() {
        let write = |it| vec![format!("{it:x}"), format!("{it:040X}")];
        check(&limits, "hex, ", write, |line| integer(line, 16));
    }
}

#[test]
fn with_a_prefix() {
    for limits in Limits::all() {
        let write = |it| vec![format!("0{it}"), format!("{it:#x}"), format!("{it:#b}")];
        check(&limits, "prefix, ", write, prefixed);
    }
}

#[test]
fn with_a_fixed_number_of_digits() {
    for limits in Limits::all() {
        for &digits in limits.digit_counts() {
            let fitting = |it: String| {
                [it, "9".repeat(digits)].into_iter().filter(|it| it.len() == digits).collect()
            };
            let (decimal, hexadecimal) =
                (format!("digits = {digits}, "), format!("hex, digits = {digits}, "));
            check(
                &limits,
                &decimal,
                |it| fitting(format!("{it:0digits$}")),
                |line| integer(line, 10),
            );
            check(
                &limits,
                &hexadecimal,
                |it| fitting(format!("{it:0digits$x}")),
                |line| integer(line, 16),
            );
        }
    }
}

#[test]
fn fixed_point() {
    let random = &mut Rng::with_seed(1);
    for (index, limits) in Limits::all().into_iter().enumerate() {
        for (places, option) in Limits::scales(index) {
            let reader = limits.fixed_reader(places, option);
            let mut lines = Vec::from(["-0", "-.4", "-.5", "+.5", "-1"].map(String::from));
            for edge in limits.edges() {
                let exact = unscaled(edge, places);
                let tail =
                    random.choice(["0", "4", "49999999999999999999999", "5", "50", "9"]).unwrap();
                let cut = exact[..random.usize(exact.find('.').unwrap()..=exact.len())].to_owned();
                lines.extend([exact.clone() + tail, cut]);
                if !option.is_empty() {
                    let shift = random.usize(..30);
                    lines.push(format!("{}{tail}e{shift}", unscaled(edge, places + shift)));
                    lines.push(format!(
                        "{edge}{}E-{}",
                        "0".repeat(shift),
                        places + shift + random.usize(..2)
                    ));
                }
            }
            read_lines(&reader, &lines, |line, result| {
                assert_eq!(
                    result,
                    judge(&limits, scaled(line, places as u32)),
                    "{reader} on `{line}`"
                );
            });
        }
    }
}

/// Readers of each step that takes a number with a sign or a point, with their places.
const WHOLE_READERS: [(&str, u32); 8] = [
    ("fixed(3)", 3),
    ("fixed(0)", 0),
    ("fixed(6, i64)", 6),
    ("fixed(0, i64)", 0),
    ("fixed(9, i64)", 9),
    ("fixed(12, i64)", 12),
    ("fixed(3, exp)", 3),
    ("fixed(6, i64, exp)", 6),
];

/// A decimal numeral whose parts may each be missing, short or very long.
fn random_numeral(random: &mut Rng, has_exponent: bool) -> String {
    let mut digits = |lengths: &[usize]| -> String {
        (0..*random.choice(lengths).unwrap()).map(|_| random.digit(10)).collect()
    };
    let (whole, fraction) =
        (digits(&[0, 1, 3, 7, 9, 10, 13, 19]), digits(&[0, 1, 3, 6, 7, 11, 25]));
    let exponent = digits(&[0, 0, 1, 2]);
    let mut text = String::from(random.choice(["", "", "-", "+"]).unwrap());
    text += if whole.is_empty() && fraction.is_empty() { "0" } else { &whole };
    if !fraction.is_empty() || random.bool() {
        text = format!("{text}.{fraction}");
    }
    if has_exponent && !exponent.is_empty() {
        text = format!("{text}{}{exponent}", random.choice(["e", "E", "e-", "E+"]).unwrap());
    }
    text
}

#[test]
fn a_cut_anywhere_in_a_number_leaves_its_value_exact() {
    let random = &mut Rng::with_seed(1);
    for (reader, places) in WHOLE_READERS {
        let forms = forms(&format!("messages line until EOL; line = {reader};"));
        let bits = if reader.contains("i64") { 63 } else { 31 };
        for _ in 0..300 {
            let numeral = random_numeral(random, reader.contains("exp"));
            let value = i128::try_from(scaled(&numeral, places)).ok();
            let value = value.filter(|it| (-1 << bits..1 << bits).contains(it));
            let expected = [value.map(|it| json!(it)).ok_or(ErrorKind::Range)];
            let line = numeral + "\n";
            for (form, cut) in
                forms.iter().flat_map(|it| (1..=line.len()).map(move |cut| (it, cut)))
            {
                let outcomes = form.parser().run(line.as_bytes(), &Delivery::cut_at(cut));
                let results: Vec<_> =
                    outcomes.into_iter().map(|it| it.map_err(|it| it.kind)).collect();
                assert_eq!(results, expected, "{reader}, {}, `{line}` cut at {cut}", form.name);
            }
        }
    }
}

/// Most of these lines are no numbers, and many give back an `e` that other tokens then compete for.
#[test]
fn steps_for_whole_numbers_stop_where_the_scanner_does() {
    let random = &mut Rng::with_seed(1);
    let readers = WHOLE_READERS.map(|(reader, _)| reader).into_iter().chain(["i64", "u64", "f32"]);
    for (reader, skip) in readers.flat_map(|it| [(it, ""), (it, "skip / +/;")]) {
        let rule =
            format!(r#"line = number:{reader} unit:("e" | "e+" | "x" | ".")? other:("," u8)?;"#);
        let forms = forms(&format!("messages line until EOL; {skip} {rule}"));
        let mut symbol = || random.choice(*b"0159017..+--eeEx, \n\n\n").unwrap();
        let input: Vec<u8> = (0..4000).map(|_| symbol()).collect();
        let bytewise = forms.iter().find(|form| form.name == "tables without fusion").unwrap();
        let expected = bytewise.parser().run(&input, &Delivery::pushed());
        assert!(expected.iter().flatten().count() > 30, "{rule} takes too few lines");
        let deliveries = Delivery::regular().chain((0..10).map(|_| Delivery::random(random)));
        for delivery in deliveries {
            for form in &forms {
                let outcomes = form.parser().run(&input, &delivery);
                assert_eq!(outcomes, expected, "{skip} {rule}, {}, {delivery:?}", form.name);
            }
        }
    }
}
