//! Binary numbers and varints agree with big integers at every edge.

use crate::reading::{Seat, judge};
use gramlet_forms::forms;
use gramlet_tests::arithmetic::{varint, zigzag};
use gramlet_tests::delivery::Delivery;
use gramlet_tests::readers::Limits;
use num_bigint::{BigInt, Sign};

/// Checks a reader on inputs, each with the number that it means.
fn check(limits: &Limits, reader: &str, inputs: impl Iterator<Item = (Vec<u8>, BigInt)>) {
    let alone = forms(&format!("start number; number = {reader};"));
    let seat = Seat::of(reader);
    let seated = seat.forms();
    for (bytes, value) in inputs {
        let (expected, context) = (judge(limits, value), format!("{reader} on {bytes:x?}"));
        for form in &alone {
            let outcomes = form.parser().parse(&bytes).into_iter();
            let results: Vec<_> = outcomes.map(|it| it.map_err(|error| error.kind)).collect();
            assert_eq!(results, std::slice::from_ref(&expected), "{context}");
        }
        for form in &seated {
            for delivery in [Delivery::whole(), Delivery::pushed()] {
                // Recovery from an error may stop at a line end in the data.
                let first = form.parser().run(&seat.input([&bytes]), &delivery).remove(0);
                assert_eq!(seat.result(first), expected, "{context}, {}", form.name);
            }
        }
    }
}

#[test]
fn in_either_order() {
    for (limits, order) in Limits::all().iter().flat_map(|it| [(it, "le"), (it, "be")]) {
        let input = |edge: i128| {
            let mut bytes = edge.to_le_bytes()[..limits.bytes].to_vec();
            let value = match limits.is_signed {
                true => BigInt::from_signed_bytes_le(&bytes),
                false => BigInt::from_bytes_le(Sign::Plus, &bytes),
            };
            if order == "be" {
                bytes.reverse();
            }
            (bytes, value)
        };
        check(limits, &limits.reader(&format!("{order}, ")), limits.edges().into_iter().map(input));
    }
}

#[test]
fn varints_that_are_as_short_as_can_be_or_padded() {
    for limits in Limits::all() {
        let spellings = |edge| {
            let shortest = limits.varint(edge);
            let continued = Vec::from_iter(shortest.iter().map(|byte| byte | 0x80));
            let longer = |zeros, last| [continued.clone(), vec![0x80; zeros], vec![last]].concat();
            [longer(0, 0), longer(40, 0), longer(9, 1), longer(300, 1), shortest]
        };
        let meaning = if limits.is_signed { zigzag } else { varint };
        let inputs = limits.edges().into_iter().flat_map(spellings);
        check(&limits, &limits.varint_reader(), inputs.map(|it| (it.clone(), meaning(&it))));
    }
}
