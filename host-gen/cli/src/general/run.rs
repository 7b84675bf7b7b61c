//! `gramlet run`, for a grammar that asks for GLL or Earley.

use super::messages::{Messages, Problem};
use crate::failure::Failure;
use crate::run::Printer;
use gramlet_gen::general::Compiled;
use gramlet_gen::grammar::Grammar;
use std::io::Write;
use std::path::Path;

/// Prints the tree of each message, or `null`. One that has several trees is an error.
pub fn run(
    grammar: &Grammar,
    compiled: &Compiled,
    takes_words: bool,
    wants_tree: bool,
    input: &Path,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let mut messages = Messages::new(grammar, compiled, takes_words)?;
    messages.parse(&super::read(input)?, printer, |mut message, printer| {
        if let Some(node) = message.forest.ambiguities().min_by_key(|node| node.span().len()) {
            let rule = message.name(node.rule());
            return Err(Problem {
                kind: "ambiguous",
                offset: message.bytes(node.span()).start,
                words: format!(
                    "`{rule}` matches here in several ways, which `gramlet forest` shows"
                ),
                expected: Vec::new(),
            });
        }
        if !wants_tree {
            printer.value(|output| output.write_all(b"null"));
        } else if let Some(tree) = message.tree(0)? {
            printer.value(|output| tree.write(output));
        }
        Ok(())
    });
    Ok(())
}
