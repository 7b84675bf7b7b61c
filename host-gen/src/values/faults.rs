//! What can be wrong with a grammar's values, in its author's terms.

use super::MAX_MESSAGE_SIZE;
use super::outline::kept;
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{ExpressionKind, Rule};
use gramlet::value::Shapes;

const USE_LABELS: &str = "give each alternative of a rule a label, and capture what it reads: \
                          `value:u8 -> Exact | \"max\" -> Max`";

pub(super) fn recursion(rule: &Rule) -> Diagnostic {
    Diagnostic::at(
        rule.name.span,
        format!("the value of `{}` has no bound, as it uses itself", rule.name.text),
    )
}

pub(super) fn mixed_labels(rule: &Rule) -> Option<Diagnostic> {
    let label = rule.alternatives.iter().find_map(|it| it.label.as_ref())?;
    let bare = kept(rule).find(|it| it.label.is_none())?;
    let fault =
        Diagnostic::error(format!("only some alternatives of `{}` have a label", rule.name.text))
            .label(bare.expression.span, "this has none")
            .label(label.span, "this label makes the rule an enum")
            .help(match &bare.expression.kind {
                ExpressionKind::Sequence(items) if items.is_empty() => {
                    "this alternative is empty; remove its `|`, or end it with `-> Label`"
                }
                _ => "end every alternative with `-> Label`; several may share one",
            });
    Some(fault)
}

pub(super) fn struct_and_value(rule: &Rule, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{}` is a struct, with no field for this value", rule.name.text))
        .label(span, "this is not captured")
        .note("another alternative has captures, and so makes the rule a struct")
        .help(USE_LABELS)
}

pub(super) fn branch_without_value(span: Span) -> Diagnostic {
    Diagnostic::error("only some alternatives of this choice give a value")
        .label(span, "this gives none")
        .note("an alternative passes a value on if exactly one of its items has one")
        .help(USE_LABELS)
}

pub(crate) fn unlike_values(span: Span, other: Span) -> Diagnostic {
    Diagnostic::error("values of different types go to one place")
        .label(span, "this has one type")
        .label(other, "and this has another")
        .note("ranges may differ, and so may a `max` if both are below 255 or neither is")
        .help("read both alike, or capture them under different names or labels")
}

pub(super) fn no_value(span: Span) -> Diagnostic {
    Diagnostic::error("this has no value to capture")
        .label(span, "captured here")
        .note("a value comes from labels, captures, a choice of literals or exactly one reader")
        .help("name the parts that you want, as in `x:u8 \",\" y:u8`, or label the alternatives")
}

pub(super) fn token_without_value(span: Span) -> Diagnostic {
    Diagnostic::error("this token has no value to capture")
        .label(span, "it only matches")
        .help("to keep what a pattern matches, write `text(/pattern/, max = 16)`")
}

pub(super) fn not_a_count(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`bytes` counts with `{name}`, which is not always an integer"))
        .label(span, "captured here")
}

pub(super) fn unbounded_list(span: Span) -> Diagnostic {
    Diagnostic::error("this value may be captured any number of times")
        .label(span, "repeated with no bound")
        .note("a message has a fixed size, so each list needs a capacity")
        .help("write `{0,8}` for `*`, or `{1,8}` for `+`")
}

pub(super) fn unbounded_text(span: Span) -> Diagnostic {
    Diagnostic::error("this value may have any length")
        .label(span, "captured with no bound")
        .help("say how many bytes it may have, as in `max = 32`")
}

pub(super) fn stream(span: Span) -> Diagnostic {
    Diagnostic::at(span, "this stream goes to `Actions`, as it is captured")
}

pub(super) fn stream_in_group(span: Span) -> Diagnostic {
    Diagnostic::at(span, "a counted `stream` cannot be in a group in any order")
        .help("put it after the group")
}

pub(super) fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error(format!("a message would take more than {MAX_MESSAGE_SIZE} bytes"))
        .label(span, "this does not fit")
        .help("lower a `max`, or the bound of a repetition")
}

pub(super) fn too_intricate(span: Span) -> Diagnostic {
    let (most, depth) = (u16::MAX, Shapes::MAX_DEPTH);
    Diagnostic::error("the message's type is too intricate")
        .label(span, "declared here")
        .note(format!("it may have {depth} levels, {most} parts and {most} bytes of ranges"))
}
