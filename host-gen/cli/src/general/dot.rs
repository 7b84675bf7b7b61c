//! A forest in the DOT language of Graphviz.

use super::Message;
use gramlet::general::Child;
use std::io::{self, Write};

/// A whole rule is an oval, and its first children are a box. Where either has several ways, it is
/// red, and each way is a point.
pub fn write(message: &mut Message<'_, '_>, output: &mut impl Write) -> io::Result<()> {
    let Message { forest, text } = message;
    writeln!(output, "digraph forest {{\n  ordering=out;")?;
    for node in forest.nodes() {
        let (id, span) = (node.id(), node.span());
        let label = quoted(&format!("{} {span:?}", text.name(node.rule())));
        let shape = if node.is_whole() { "ellipse" } else { "box" };
        let colour = if node.is_ambiguous() { "red" } else { "black" };
        writeln!(output, "  n{id} [label={label}, shape={shape}, color={colour}];")?;
        for (number, way) in node.ways().enumerate() {
            let mut parent = format!("n{id}");
            if node.is_ambiguous() {
                parent = format!("w{id}_{number}");
                writeln!(output, "  {parent} [shape=point];\n  n{id} -> {parent};")?;
            }
            for child in way.nodes().into_iter().flatten() {
                writeln!(output, "  {parent} -> n{};", child.id())?;
            }
            if let Some(Child::Token(_)) = way.last {
                writeln!(output, "  {parent} -> t{};", span.end - 1)?;
            }
        }
    }
    for token in forest.root().span() {
        let label = quoted(&String::from_utf8_lossy(text.token(token)));
        writeln!(output, "  t{token} [label={label}, shape=plaintext];")?;
    }
    writeln!(output, "}}")
}

/// In a label, a backslash starts an escape and an ampersand starts an entity.
fn quoted(text: &str) -> String {
    let shown = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '&' => "&amp;".into(),
        _ if character.is_control() => format!("\\{}", character.escape_default()),
        _ => character.into(),
    });
    format!("\"{}\"", String::from_iter(shown))
}
