//! Numbers that go to the wrong reader: `u8` beats `i32` on `8080`, as its range has no say.

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Lexeme, Numeral, Radix, Reading, Scalar};
use crate::lower::Contest;
use crate::scanner::RivalId;
use std::ops::RangeInclusive;

/// `i32 | f32` is a fair way to tell whole numbers from others, whatever becomes of a huge one.
const PLAUSIBLE: RangeInclusive<i128> = i32::MIN as i128..=i32::MAX as i128;

/// A reader of decimal numbers, in one contest.
struct Reader<'a> {
    id: RivalId,
    span: Span,
    scalar: Scalar,
    /// The whole numbers in its range.
    range: RangeInclusive<i128>,
    /// How many digits it demands, or else zero.
    digits: usize,
    lexeme: &'a Lexeme,
}

/// Warns of each reader that takes and refuses a number which a rival would accept. With each
/// warning go the places of the two.
pub fn cut_short(contest: &Contest<'_>) -> Vec<([Span; 2], Diagnostic)> {
    let readers: Vec<_> = contest.edges.indices().filter_map(|id| reader(contest, id)).collect();
    let pairs = readers.iter().flat_map(|one| readers.iter().map(move |other| (one, other)));
    let warn = |(winner, loser): (&Reader<'_>, &Reader<'_>)| {
        let number = lost_number(contest, winner, loser)?;
        let warning = Diagnostic::warning(format!("`{number}` goes to a reader that refuses it"))
            .label(winner.span, "this takes it, as it matches fewer spellings")
            .label(loser.span, "this would accept it")
            .note("a range plays no part in matching")
            .help(advice(winner, loser));
        Some(([winner.span, loser.span], warning))
    };
    pairs.filter_map(warn).collect()
}

fn reader<'a>(contest: &Contest<'a>, id: RivalId) -> Option<Reader<'a>> {
    let (edge, lexeme) = contest.edges[id].zip(contest.scanner.rivals[id].lexeme)?;
    let (places, digits) = match *lexeme {
        Lexeme::Number(Numeral::Integer {
            radix: Radix::Decimal | Radix::Prefixed,
            digits,
            ..
        }) => (0, digits.unwrap_or(0)),
        Lexeme::Number(Numeral::Fixed { places, .. }) => (places, 0),
        Lexeme::Number(Numeral::Float(_)) => (0, 0),
        _ => return None,
    };
    let (scalar, range) = match &edge.value.as_ref()?.0 {
        Reading::Integer(scalar, range) => {
            let one = 10_i128.pow(places.into());
            (*scalar, -(-range.start()).div_euclid(one)..=range.end().div_euclid(one))
        }
        Reading::Float(scalar, Some(range)) => {
            (*scalar, range.start().ceil() as i128..=range.end().floor() as i128)
        }
        Reading::Float(scalar, None) => (*scalar, PLAUSIBLE),
        Reading::Text(_) | Reading::Bytes(_) => return None,
    };
    Some(Reader { id, span: edge.span, scalar, range, digits: digits.into(), lexeme })
}

/// A number that only the loser's range holds, and that the scanner gives to the winner.
fn lost_number(contest: &Contest<'_>, winner: &Reader<'_>, loser: &Reader<'_>) -> Option<String> {
    let (low, high) = (*winner.range.start(), *winner.range.end());
    let above = high.saturating_add(1).max(*loser.range.start());
    let below = low.saturating_sub(1).min(*loser.range.end());
    let numbers = [above, below].into_iter();
    let numbers = numbers.filter(|it| loser.range.contains(it) && PLAUSIBLE.contains(it));
    let digits = winner.digits.max(loser.digits);
    numbers.map(|number| format!("{number:0digits$}")).find(|text| {
        let matches = contest.scanner.rivals[loser.id].dfa.longest_match(text.as_bytes());
        matches == Some(text.len()) && contest.scanner.winner_of(text.as_bytes()) == Some(winner.id)
    })
}

fn advice(winner: &Reader<'_>, loser: &Reader<'_>) -> String {
    let example = match loser.lexeme {
        Lexeme::Number(Numeral::Integer { radix: Radix::Decimal, digits: None, .. }) => {
            let name = format!("{:?}", loser.scalar).to_lowercase();
            format!(", as in `{name}({:?})`", winner.range)
        }
        _ => String::new(),
    };
    format!("give both places one reader, each with its range{example}, or choose with `ahead`")
}
