//! A number with a unit agrees with big integers wherever their product comes near an edge.

use crate::reading::{judge, read_lines};
use gramlet_tests::arithmetic::quotient;
use gramlet_tests::readers::{Limits, UNITS, unscaled};
use num_bigint::BigInt;
use std::collections::BTreeMap;

const OPTION: &str = "units = _all, ";
const SIGNIFICANT_DIGITS: u32 = 19;

fn ten_to(power: usize) -> BigInt {
    BigInt::from(10).pow(power as u32)
}

/// Checks a reader that scales by `places`, on numbers that are written with `decimals`.
fn check(limits: &Limits, reader: &str, places: usize, decimals: usize) {
    let mut expected = BTreeMap::new();
    for (unit, multiplier, unit_places) in UNITS {
        let (above, below) = (ten_to(places) * multiplier, ten_to(decimals + unit_places));
        for edge in limits.edges() {
            // The numbers on either side of where the product is rounded up to the edge.
            let turning = (2 * edge - 1) * &below / (2 * &above);
            let turning = i128::try_from(turning).unwrap();
            for digits in (turning - 1..=turning + 1).filter(|&it| limits.is_signed || it >= 0) {
                // A number that takes over 64 bits may lose any of its later digits.
                let is_long = digits.unsigned_abs() > u64::MAX.into();
                let excess =
                    if is_long { digits.abs().ilog10() + 1 - SIGNIFICANT_DIGITS } else { 0 };
                let product =
                    |lost| quotient((digits - digits % 10_i128.pow(lost)) * &above, &below);
                let results = Vec::from_iter((0..=excess).map(|lost| judge(limits, product(lost))));
                let line = format!("{}{unit}", unscaled(digits, decimals).trim_end_matches('.'));
                expected.insert(line, results);
            }
        }
    }
    let lines = Vec::from_iter(expected.keys().cloned());
    read_lines(reader, &lines, |line, result| {
        assert!(expected[line].contains(&result), "{reader} on `{line}` gave {result:?}");
    });
}

#[test]
fn integers() {
    Limits::all().iter().for_each(|limits| check(limits, &limits.reader(OPTION), 0, 0));
}

#[test]
fn fixed_point() {
    Limits::all().iter().for_each(|limits| check(limits, &limits.fixed_reader(3, OPTION), 3, 6));
}
