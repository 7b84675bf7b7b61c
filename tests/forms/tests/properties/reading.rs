//! Gives lines to one reader: alone in a grammar as tables, and among others as folded code.

use gramlet::ErrorKind;
use gramlet_forms::{forms, pair};
use gramlet_tests::batch::Batch;
use gramlet_tests::delivery::Delivery;
use gramlet_tests::form::Form;
use gramlet_tests::outcome::Outcome;
use gramlet_tests::readers::{self, Limits};
use gramlet_tests::specimen::Specimen;
use num_bigint::BigInt;
use serde_json::{Value, json};

/// After the last line, so that it too is far from the end of its chunk.
const BLANK_LINES: [u8; 20] = [b'\n'; 20];

/// A reader's place in a grammar that was compiled.
pub struct Seat {
    specimen: Specimen,
    number: usize,
}

impl Seat {
    pub fn of(reader: &str) -> Self {
        let (specimen, number) = readers::seat(reader);
        Self { specimen, number }
    }

    /// Tables and folded code, unless the batch leaves the grammar out.
    pub fn forms(&self) -> Vec<Form> {
        let compiled = || pair(&self.specimen.grammar).expect("the grammar was compiled").into();
        if Batch::chosen().wants(&self.specimen.name) { compiled() } else { Vec::new() }
    }

    pub fn input(&self, lines: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<u8> {
        let lines = lines.into_iter().flat_map(|it| readers::line(self.number, it.as_ref()));
        lines.chain(BLANK_LINES).collect()
    }

    /// The reader's own value, or the kind of error.
    pub fn result(&self, outcome: Outcome) -> Result<Value, ErrorKind> {
        let value = |mut message: Value| message[format!("Seat{}", self.number)]["value"].take();
        outcome.map(value).map_err(|error| error.kind)
    }
}

/// What a reader with these limits must make of a number.
pub fn judge(limits: &Limits, value: BigInt) -> Result<Value, ErrorKind> {
    let value = i128::try_from(value).ok().filter(|it| limits.range.contains(it));
    value.map(|it| json!(it)).ok_or(ErrorKind::Range)
}

/// Reads each line with `reader`, in every form and both in chunks and byte by byte, and gives
/// `check` the line and its result.
pub fn read_lines(reader: &str, lines: &[String], check: impl Fn(&str, Result<Value, ErrorKind>)) {
    for form in forms(&format!("messages line until EOL; line = {reader}; {}", readers::units())) {
        let outcomes = read_alike(reader, &[form], lines, lines.join("\n").as_bytes());
        for (line, outcome) in lines.iter().zip(outcomes) {
            check(line, outcome.map_err(|error| error.kind));
        }
    }
    let seat = Seat::of(reader);
    let outcomes = read_alike(reader, &seat.forms(), lines, &seat.input(lines));
    for (line, outcome) in lines.iter().zip(outcomes) {
        check(line, seat.result(outcome));
    }
}

/// The result of each line, on which every form and delivery must agree.
fn read_alike(reader: &str, forms: &[Form], lines: &[String], input: &[u8]) -> Vec<Outcome> {
    let mut agreed = None;
    for form in forms {
        for delivery in [Delivery::whole(), Delivery::pushed()] {
            let outcomes = form.parser().run(input, &delivery);
            let context = format!("{reader}, {}, {delivery:?}", form.name);
            let agreed = agreed.get_or_insert_with(|| outcomes.clone());
            for ((line, outcome), agreed) in lines.iter().zip(&outcomes).zip(agreed) {
                assert_eq!(outcome, agreed, "{context}\n< {line}");
            }
            assert_eq!(outcomes.len(), lines.len(), "{context}");
        }
    }
    agreed.unwrap_or_default()
}
