//! The concrete trees of a parser of bytes, as JSON.

use super::onlooker::Onlooker;
use super::tape::Keep;
use super::{Rest, Results, print};
use crate::run::json::Json;
use crate::run::place::Position;
use crate::run::printer::Printer;
use crate::run::watch::Sight;
use gramlet_gen::watch::Watched;

pub struct Trees<'w> {
    watched: &'w Watched,
    onlooker: Onlooker<'w>,
    /// The nodes that have no parent yet.
    stack: Vec<Json>,
    /// That of the latest whole message.
    tree: Json,
}

impl<'w> Trees<'w> {
    pub fn new(watched: &'w Watched) -> Self {
        Self {
            watched,
            onlooker: Onlooker::new(watched, Keep::Tokens),
            stack: Vec::new(),
            tree: Json::default(),
        }
    }
}

impl Results for Trees<'_> {
    fn next(
        &mut self,
        input: Rest<'_, '_>,
        printer: &mut Printer,
        announce: impl FnOnce(&mut Printer, Option<Position>),
    ) -> bool {
        let Self { watched, onlooker, stack, tree } = self;
        let verdict = onlooker.next(input, |sight| match sight {
            Sight::Shift(token, stretch) | Sight::Recall(token, stretch) => {
                stack.push(match watched.tokens[token].lexeme.takes_input() {
                    true => Json::of(&String::from_utf8_lossy(&stretch.text)),
                    false => Json::default(),
                })
            }
            Sight::Reduce(rule, children) => {
                let mut members = Json::of(&watched.grammar.rules[rule].name.text);
                stack.drain(stack.len() - children..).for_each(|child| members.push(child));
                stack.push(members.within(b"[]"));
            }
            // Only a terminator can come after the entry rule.
            Sight::Accept => *tree = stack.drain(..).next().unwrap_or_default(),
            Sight::Refuse(..) => stack.clear(),
            Sight::Skip(_) | Sight::Drop(_) => {}
        });
        print(printer, announce, verdict, |output, ()| std::mem::take(tree).write(output))
    }
}
