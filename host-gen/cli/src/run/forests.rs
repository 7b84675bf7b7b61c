//! Runs a GLL or Earley parser, and prints the one tree that each message has by precedence.

use super::json::Json;
use super::place::Lines;
use super::printer::Printer;
use super::readers::Readers;
use super::values::JsonStack;
use super::watch::{Sight, Stretch, Watch};
use crate::failure::Failure;
use crate::general::{self, Message, Messages, Problem};
use gramlet::general::{Event, Visit};
use gramlet_gen::general::{Compiled, Mark, MarkId};
use gramlet_gen::grammar::Grammar;
use std::path::Path;

pub struct Forests<'g> {
    pub grammar: &'g Grammar,
    pub compiled: &'g Compiled,
    pub takes_words: bool,
    pub wants_tree: bool,
    pub watch: Option<Watch<'g>>,
}

impl Forests<'_> {
    /// A message that has several trees is an error.
    pub fn run(mut self, input: &Path, printer: &mut Printer) -> Result<(), Failure> {
        let mut messages = Messages::new(self.grammar, self.compiled, self.takes_words)?;
        let (readers, text) = (Readers::new(self.grammar, self.compiled)?, general::read(input)?);
        let mut lines = Lines::new(&text);
        messages.parse(&text, printer, |mut message, printer| {
            self.refuse_ambiguity(&mut message)?;
            let visits = message.visits(0)?.unwrap_or_default();
            let value = self.value(&message, &visits, &readers)?;
            self.show(&message, &visits, &mut lines, printer);
            match self.wants_tree {
                true => printer.value(|output| message.tree(&visits).write(output)),
                false => printer.value(|output| value.write(output)),
            }
            Ok(())
        });
        self.watch.into_iter().for_each(|watch| watch.finish(printer));
        Ok(())
    }

    fn refuse_ambiguity(&self, message: &mut Message<'_, '_>) -> Result<(), Problem> {
        let Message { forest, text } = message;
        forest.apply_precedence();
        let Some(node) = forest.ambiguities().min_by_key(|node| node.span().len()) else {
            return Ok(());
        };
        let (rule, option) =
            (text.name(node.rule()), self.compiled.marks.first().map(|_| " --values"));
        let command = format!("gramlet forest{}", option.unwrap_or_default());
        let words = format!("`{rule}` matches here in several ways, which `{command}` shows");
        Err(Problem::new("ambiguous", text.bytes(node.span()).start, words))
    }

    /// Holds each reader to its limits, and makes what `Actions` would be given.
    fn value(
        &self,
        message: &Message<'_, '_>,
        visits: &[Visit],
        readers: &Readers,
    ) -> Result<Json, Problem> {
        let (mut stack, mut latest) = (self.compiled.plan.as_ref().map(JsonStack::new), 0);
        for &visit in visits {
            let id = match visit {
                Visit::Node(Event { end, .. }) => {
                    latest = end.saturating_sub(1);
                    continue;
                }
                Visit::Mark(number) => MarkId::new(number.into()),
            };
            match &self.compiled.marks[id] {
                Mark::Idle => {}
                Mark::Reduce(reduction) => stack.iter_mut().for_each(|it| it.reduce(reduction)),
                &Mark::Read { is_kept, .. } => {
                    let offset = message.text.bytes(latest..latest + 1).start;
                    let value = readers.read(id, message.text.token(latest), offset)?;
                    if let (Some(stack), true) = (&mut stack, is_kept) {
                        stack.push(value);
                    }
                }
            }
        }
        Ok(stack.map_or(Json::of(&()), |mut stack| stack.finish()))
    }

    /// The steps are those of the tree, as the other parses leave no trace.
    fn show(
        &mut self,
        message: &Message<'_, '_>,
        visits: &[Visit],
        lines: &mut Lines<'_>,
        printer: &mut Printer,
    ) {
        let Some(watch) = &mut self.watch else { return };
        for &visit in visits {
            let Visit::Node(Event { symbol, start, end }) = visit else { continue };
            let input = || {
                let position = lines.position(message.text.bytes(start..end).start);
                let text = message.text.token(start).to_vec();
                Stretch { position, length: text.len() as u64, text }
            };
            watch.see_node(symbol, input, printer);
        }
        watch.see(&Sight::Accept, printer);
    }
}
