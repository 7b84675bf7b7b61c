//! Tab completion. The parser is led into an error before the word at the cursor, and the literals
//! that the error expects are the candidates. So completion needs no tables of its own.

use super::{Editor, LineParser, NEW_LINE, clear, show, try_out};
use crate::Error;
use core::fmt::{self, Write};

/// A byte that cannot be typed.
const STRAY: u8 = 0;

/// Completes the word before the cursor as far as its candidates agree, or else lists them. The
/// parser must be new, and is so again afterwards.
pub fn complete<const LINE: usize, const HISTORY: usize>(
    parser: &mut impl LineParser,
    editor: &mut Editor<LINE, HISTORY>,
    output: &mut impl Write,
) -> fmt::Result {
    let line = editor.contents();
    let typed = line.before_cursor();
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let word = typed.iter().rev().take_while(is_in_word).count();
    let before = typed.get(..typed.len().wrapping_sub(word)).unwrap_or_default();
    let Some(error) = refusal(parser, before, STRAY) else { return Ok(()) };

    // The token may have begun before the word, as `read-only` does.
    let started = typed.get(error.offset() as usize..).unwrap_or_default();
    let (mut common, mut count): (&[u8], _) = (&[], 0_usize);
    for candidate in candidates(&error, started) {
        let agreed = if count == 0 { candidate.len() } else { shared(common, candidate) };
        (common, count) = (candidate.get(..agreed).unwrap_or_default(), count.wrapping_add(1));
    }
    let length = started.len();
    if count > 1 && common.len() == length {
        output.write_str(NEW_LINE)?;
        for candidate in candidates(&error, started) {
            show(candidate, output)?;
            output.write_str("  ")?;
        }
        output.write_str(NEW_LINE)?;
    } else if count > 0 && line.all().len() + common.len() <= LINE + length {
        (0..length).for_each(|_| line.erase());
        line.insert(common);
        if count == 1 && line.is_at_end() && refusal(parser, line.all(), b' ').is_none() {
            line.insert(b" ");
        }
    }
    editor.redraw(output)
}

/// The error that one more byte causes after some text, unless the text has an error itself.
#[inline(never)]
fn refusal<P: LineParser>(parser: &mut P, text: &[u8], byte: u8) -> Option<Error<P::Expectations>> {
    let mut judge = |byte| try_out(parser, Some(byte))?.err();
    let error = if text.iter().all(|&byte| judge(byte).is_none()) { judge(byte) } else { None };
    clear(parser);
    error
}

/// The expected literals that begin with these bytes, in any case, and are plain ASCII.
fn candidates<'e>(
    error: &'e Error<impl crate::expected::Expectations>,
    started: &[u8],
) -> impl Iterator<Item = &'e [u8]> {
    error.expected().filter_map(move |description| match description.as_bytes() {
        [b'"', literal @ .., b'"'] if shared(literal, started) == started.len() => {
            literal.iter().all(|&byte| byte.is_ascii() && byte != b'\\').then_some(literal)
        }
        _ => None,
    })
}

/// How many bytes two texts begin alike with, in any case.
#[inline(never)]
pub(super) fn shared(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one.eq_ignore_ascii_case(other)).count()
}
