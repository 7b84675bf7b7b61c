//! A number with a unit is their exact product, rounded once.

use crate::Parsers;
use fastrand::Rng;
use num_bigint::BigInt;
use serde_json::json;

/// Each unit, and its multiplier as a fraction.
const UNITS: [(&str, u64, u64); 6] = [
    ("", 1, 1),
    ("k", 1000, 1),
    ("u", 1, 1_000_000),
    ("in", 254, 10_000),
    ("inch", 4_294_967_295, 1),
    ("h", 3600, 1),
];

#[test]
fn products_agree_with_big_integers() {
    let parsers = Parsers::new(
        r#"messages a until EOL; skip / /; a = fixed(4, i64, exp, units = all);
        units all = 1 | "k" 1e3 | "u" 0.000001 | "in" 2.54e-2 | "inch" 4_294_967_295 | "h" 3600;"#,
    );
    let random = &mut Rng::with_seed(1);
    let (mut input, mut expected) = (String::new(), Vec::new());
    for _ in 0..5000 {
        let digits: String = (0..random.usize(1..=19))
            .map(|_| random.choice("0000599123".chars().collect::<Vec<_>>()).unwrap())
            .collect();
        let (whole, fraction) = digits.split_at(random.usize(..=digits.len()));
        let (sign, exponent) = (random.choice(["", "-"]).unwrap(), random.i32(-12..=4));
        let (unit, above, below) = random.choice(UNITS).unwrap();
        input += &format!(
            "{sign}{whole}.{fraction}e{exponent}{}{unit}\n",
            " ".repeat(random.usize(..3))
        );

        let power = 4 + exponent - fraction.len() as i32;
        let tens = |power: i32| BigInt::from(10).pow(power.max(0) as u32);
        let (above, below) =
            (digits.parse::<BigInt>().unwrap() * above * tens(power), below * tens(-power));
        let rounded: BigInt = (2 * above + &below) / (2 * below);
        expected.push(format!("{sign}{rounded}").parse::<i64>().ok().map(|it| json!(it)));
    }
    let messages = parsers.messages(input.as_bytes(), random);
    assert_eq!(messages.len(), expected.len());
    for (line, (message, expected)) in input.lines().zip(messages.iter().zip(&expected)) {
        assert_eq!(message, expected, "{line}");
    }
}
