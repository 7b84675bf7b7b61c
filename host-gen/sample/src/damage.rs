//! The flaws that are made in a right draft. Checksums are worked out later, and so stay right.

use crate::draft::{Draft, Piece, Role};
use crate::goal::Flaw;
use crate::plan::Plan;
use crate::random::Random;
use std::ops::Range;

/// Makes a flaw in the draft's focus, if that has room for it, and says in words what it is.
pub fn damage(
    draft: &mut Draft,
    plan: &Plan<'_>,
    flaw: Flaw,
    random: &mut Random,
) -> Option<String> {
    let is_written = |&piece: &usize| !draft.bytes(piece).is_empty();
    let piece = match flaw {
        Flaw::WrongCount => draft.focus.clone().rfind(|&it| draft.value(it).is_some())?,
        _ => random.among(draft.focus.clone().filter(is_written))?,
    };
    let description = |piece: &Piece| plan.token(piece.node).map_or("", |it| &it.description);
    let name = description(&draft.pieces[piece]).to_owned();
    let is_check = |piece: usize| matches!(draft.pieces[piece].role, Role::Check(..));
    match flaw {
        Flaw::WrongChecksum => {
            let Role::Check(checksum, _, flipped) = &mut draft.pieces[piece].role else {
                return None;
            };
            *flipped = 1 << random.below(checksum.largest().count_ones() as usize);
            Some("one bit of the checksum is flipped".to_owned())
        }
        Flaw::WrongCount => {
            let right = draft.value(piece)?;
            let wrong = Some(right + random.pick(&[-1, 1])).filter(|&it| it >= 0)?;
            draft.set(plan, piece, wrong, random)?;
            Some(format!("a count is {wrong} in place of {right}"))
        }
        Flaw::Missing => {
            draft.blank(piece);
            Some(format!("{name} is missing"))
        }
        Flaw::Doubled if !is_check(piece) => {
            let is_spaced = draft.pieces[piece..].iter().take(2).any(|it| it.is_spaced)
                || draft.pieces.len() == 1;
            let copy = draft.pieces[piece].clone();
            draft.pieces[piece].is_spaced = is_spaced;
            draft.insert(piece, vec![copy]);
            Some(format!("{name} stands twice"))
        }
        Flaw::Swapped if !is_check(piece) => {
            let next =
                (piece + 1..draft.pieces.len()).find(is_written).filter(|&it| !is_check(it))?;
            let [one, other] = draft.pieces.get_disjoint_mut([piece, next]).ok()?;
            std::mem::swap(&mut one.bytes, &mut other.bytes);
            Some(format!("{name} and {} are swapped", description(other)))
        }
        Flaw::Misspelt if !is_check(piece) => {
            let mut bytes = draft.bytes(piece).to_vec();
            let place = random.below(bytes.len());
            bytes[place] = match bytes[place] {
                b'A'..=b'Z' => b'A' + random.byte() % 26,
                b' '..=b'~' => b'a' + random.byte() % 26,
                _ => random.byte(),
            };
            draft.pieces[piece].bytes = draft.keep(&bytes);
            Some(format!("{name} is misspelt"))
        }
        Flaw::Cut if !is_check(piece) => {
            let length = draft.bytes(piece).len();
            let kept = if plan.takes_words { length } else { 1 + random.below(length) };
            draft.pieces.truncate(piece + 1);
            draft.pieces[piece].bytes.end -= length - kept;
            Some(format!(
                "the message ends {} {name}",
                if kept < length { "within" } else { "after" }
            ))
        }
        _ => None,
    }
}

/// A use of a rule within another use of it. What stands between the two can be repeated.
pub struct Nest {
    outer: Range<usize>,
    inner: Range<usize>,
}

impl Nest {
    /// One of those in a draft that do not start where they recurse.
    pub fn find(draft: &Draft, random: &mut Random) -> Option<Self> {
        let nests = draft.rules.iter().enumerate().filter_map(|(index, (rule, inner))| {
            let (_, outer) = draft.rules[index..].iter().find(|(other, outer)| {
                other == rule && outer.start < inner.start && inner.end <= outer.end
            })?;
            (!inner.is_empty()).then(|| Self { outer: outer.clone(), inner: inner.clone() })
        });
        random.among(nests)
    }

    /// The draft with this many more levels.
    pub fn deepen(&self, draft: &Draft, levels: usize) -> Draft {
        let Self { outer, inner } = self;
        let copies =
            |pieces: &[Piece]| pieces.iter().cycle().take(levels * pieces.len()).cloned().collect();
        let mut opening = draft.pieces[outer.start..inner.start].to_vec();
        opening[0].is_spaced = draft.pieces[inner.start].is_spaced;
        let mut deeper = draft.clone();
        deeper.insert(inner.end, copies(&draft.pieces[inner.end..outer.end]));
        deeper.insert(inner.start, copies(&opening));
        deeper
    }
}
