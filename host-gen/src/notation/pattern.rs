//! Regular expressions, narrowed to those that a longest-match scanner can run.

use super::errors::beyond_limit;
use super::limits;
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::Pattern;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

/// Reads `/…/`, which stands at `span`.
pub fn read(written: &str, span: Span) -> Result<Pattern, Diagnostic> {
    let source = &written[1..written.len() - 1];
    if source.len() > limits::TOKEN_BYTES {
        return Err(beyond_limit(span, "this pattern has too many bytes", limits::TOKEN_BYTES));
    }
    let mut builder = regex_syntax::ParserBuilder::new();
    // A terminal ends a line with CR, which `.` must not take.
    builder.crlf(true);
    let parsed =
        builder.unicode(false).utf8(false).nest_limit(limits::PATTERN_DEPTH).build().parse(source);
    let hir = simplify(&parsed.map_err(|error| explain(&error, span))?, span)?;
    if size(&hir) > limits::PATTERN_SIZE {
        let message = "this pattern is too large with its repetitions written out";
        return Err(beyond_limit(span, message, limits::PATTERN_SIZE));
    }
    if hir.properties().minimum_len() == Some(0) {
        return Err(Diagnostic::at(span, "this pattern can match nothing").help(
            "make it match a byte at least, and put `?` after it if it may be absent: `/a+/?`",
        ));
    }
    Ok(Pattern(hir))
}

/// About how many states a scanner needs for it.
pub fn size(hir: &Hir) -> usize {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len(),
        HirKind::Repetition(repetition) => {
            let copies = repetition.max.unwrap_or(repetition.min).max(1);
            size(&repetition.sub).saturating_mul(copies as usize)
        }
        kind => kind.subs().iter().map(size).fold(0, usize::saturating_add).max(1),
    }
}

/// Refuses what has no meaning in a token, and drops groups, so that `/(a)b/` equals `/ab/`.
fn simplify(hir: &Hir, span: Span) -> Result<Hir, Diagnostic> {
    let each =
        |parts: &[Hir]| parts.iter().map(|part| simplify(part, span)).collect::<Result<_, _>>();
    match hir.kind() {
        HirKind::Look(_) => Err(Diagnostic::at(
            span,
            "a pattern cannot hold anchors or word boundaries",
        )
        .help(
            "remove them, as a token begins where the last one ends, or write `\\^` or `\\$` for the character",
        )),
        HirKind::Repetition(repetition) if !repetition.greedy => {
            Err(Diagnostic::at(span, "a pattern cannot hold lazy repetition")
                .help("the longest match wins, so say what must not match, as in `/<[^>]*>/`"))
        }
        HirKind::Class(class) if class.is_empty() => {
            Err(Diagnostic::at(span, "this pattern holds a class with no members"))
        }
        HirKind::Repetition(repetition) => {
            let sub = Box::new(simplify(&repetition.sub, span)?);
            Ok(Hir::repetition(Repetition { sub, ..*repetition }))
        }
        HirKind::Capture(group) => simplify(&group.sub, span),
        HirKind::Concat(parts) => each(parts).map(Hir::concat),
        HirKind::Alternation(parts) => each(parts).map(Hir::alternation),
        HirKind::Empty | HirKind::Literal(_) | HirKind::Class(_) => Ok(hir.clone()),
    }
}

fn explain(error: &regex_syntax::Error, span: Span) -> Diagnostic {
    let at = |place: &regex_syntax::ast::Span, cause: &dyn std::fmt::Display| {
        let [start, end] =
            [place.start, place.end].map(|position| span.start + 1 + position.offset);
        Diagnostic::at(Span { start, end, ..span }, format!("invalid pattern: {cause}"))
    };
    match error {
        regex_syntax::Error::Parse(error) => at(error.span(), error.kind()),
        regex_syntax::Error::Translate(error) => at(error.span(), error.kind())
            .note("a pattern matches bytes, unless `(?u)` turns on Unicode"),
        _ => Diagnostic::at(span, format!("invalid pattern: {error}")),
    }
}
