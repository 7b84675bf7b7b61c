//! Values for the readers of numbers, and their spelling.

use crate::goal::Edge;
use crate::random::Random;
use gramlet_gen::grammar::{Lexeme, Numeral, Radix, Scalar, Unit, unscale};
use std::ops::RangeInclusive;

/// A longer number is rather written in another unit.
const READABLE_LENGTH: usize = 12;

/// The values that a lexeme can spell, if a captured count gives it this many `digits`.
pub fn spellable(lexeme: &Lexeme, digits: Option<u8>) -> RangeInclusive<i128> {
    const ANY: i128 = 1 << 100;
    match lexeme.numeral() {
        Some(Numeral::Integer { radix, signed, digits: own })
            if let Some(digits) = own.or(digits) =>
        {
            let base: i128 = if radix == Radix::Hexadecimal { 16 } else { 10 };
            let most = base.saturating_pow(digits.into()).min(ANY) - 1;
            (if signed { -most } else { 0 })..=most
        }
        Some(Numeral::Varint { zigzag: false }) => 0..=ANY,
        _ => -ANY..=ANY,
    }
}

/// A number that is as likely to be small as to be anywhere in its range.
pub fn integer(range: RangeInclusive<i128>, random: &mut Random) -> i128 {
    let (least, most) = range.into_inner();
    let reach = if random.one_in(2) { most - least } else { 1 << random.below(12) };
    let anchor = 0.clamp(least, most);
    random.within(least.max(anchor - reach)..=most.min(anchor + reach))
}

/// An integer or a scaled `fixed`. One that no unit can spell exactly stays on its side of the `edge`.
pub fn spell(
    lexeme: &Lexeme,
    value: i128,
    digits: Option<u8>,
    edge: Option<Edge>,
    random: &mut Random,
) -> Vec<u8> {
    let (sign, magnitude) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
    match *lexeme {
        Lexeme::Number(Numeral::Integer { radix: Radix::Prefixed, .. }) => match random.below(5) {
            0 | 1 => format!("{sign}{magnitude:#X}").into(),
            2 => format!("{sign}{magnitude:#b}").into(),
            _ => value.to_string().into(),
        },
        Lexeme::Digits(radix, _) => Numeral::Integer { radix, signed: false, digits }.spell(value),
        Lexeme::Quantity(numeral, ref units) => {
            let rounds_up = matches!(edge, Some(Edge::Least | Edge::Above));
            with_unit(units, random, |unit| in_unit(numeral, value, unit, rounds_up))
        }
        _ => lexeme.spell(value).unwrap_or_default(),
    }
}

/// The number before a unit, and how far that is from the value.
fn in_unit(numeral: Numeral, value: i128, unit: &Unit, rounds_up: bool) -> Option<(String, u128)> {
    let (factor, power) = (i128::from(unit.factor), i32::from(unit.power));
    let ten_to = |power: i32| 10_i128.checked_pow(power.max(0).unsigned_abs());
    if let Numeral::Fixed { places, .. } = numeral {
        // With these further digits, the product rounds back to the value.
        let further = if value % factor == 0 { 0 } else { factor.ilog10() as i32 + 2 };
        let places = i32::from(places) + power + further;
        let digits = (value * ten_to(further)? / factor).checked_mul(ten_to(-places)?)?;
        return Some((unscale(digits, places.max(0).try_into().ok()?), 0));
    }
    let (scaled, step) = (value.checked_mul(ten_to(-power)?)?, factor.checked_mul(ten_to(power)?)?);
    let number = if rounds_up { -(-scaled).div_euclid(step) } else { scaled.div_euclid(step) };
    Some((number.to_string(), (number * step).abs_diff(scaled)))
}

/// The number in a random unit that suits it, or else in the one that suits it best.
fn with_unit(
    units: &[Unit],
    random: &mut Random,
    number: impl Fn(&Unit) -> Option<(String, u128)>,
) -> Vec<u8> {
    let turns = units.iter().cycle().skip(random.below(units.len())).take(units.len());
    let spellings = turns.filter_map(|unit| Some((number(unit)?, unit)));
    let suitable =
        spellings.clone().find(|((text, error), _)| *error == 0 && text.len() <= READABLE_LENGTH);
    let best = suitable.or_else(|| spellings.min_by_key(|((text, error), _)| (*error, text.len())));
    best.map(|((text, _), unit)| [text.as_bytes(), &unit.spelling].concat()).unwrap_or_default()
}

/// A float within its range, or at an edge of that.
pub fn float(
    lexeme: &Lexeme,
    scalar: Scalar,
    range: Option<&RangeInclusive<f64>>,
    edge: Option<Edge>,
    random: &mut Random,
) -> Vec<u8> {
    let is_single = scalar == Scalar::F32;
    let largest = if is_single { f32::MAX.into() } else { f64::MAX };
    let (least, most) = range.map_or((-largest, largest), |it| (*it.start(), *it.end()));
    let next_up = |it: f64| if is_single { (it as f32).next_up().into() } else { it.next_up() };
    let plain = integer(-99_999..=99_999, random) as f64 / 100.0;
    let value = match edge {
        Some(Edge::Below) => -next_up(-least),
        Some(Edge::Least) => least,
        Some(Edge::Most) => most,
        Some(Edge::Above) => next_up(most),
        None if (least..=most).contains(&plain) => plain,
        None => (least + (most / 100.0 - least / 100.0) * random.below(100) as f64).min(most),
    };
    let text = |value: f64| match value.is_finite() {
        true if is_single => format!("{:?}", value as f32),
        true => format!("{value:?}"),
        false => format!(
            "{}e{}",
            value.signum(),
            if is_single { f32::MAX_10_EXP } else { f64::MAX_10_EXP } + 1
        ),
    };
    match lexeme {
        Lexeme::Quantity(_, units) => with_unit(units, random, |unit| {
            let number = value / format!("{}e{}", unit.factor, unit.power).parse::<f64>().ok()?;
            Some((text(number), (number.abs() > largest).into()))
        }),
        Lexeme::Binary { .. } => {
            let bits = if is_single { (value as f32).to_bits().into() } else { value.to_bits() };
            lexeme.spell(bits.into()).unwrap_or_default()
        }
        _ => text(value).into(),
    }
}
