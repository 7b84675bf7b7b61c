//! The concrete trees of a parser of bytes, as JSON.

use super::onlooker::Onlooker;
use super::tape::Keep;
use super::{Outcome, Print, Rest, Results};
use crate::run::json::Json;
use crate::run::printer::Output;
use crate::run::tree::JsonTree;
use crate::run::watch::Sight;
use gramlet_gen::watch::Watched;

pub struct Trees<'w> {
    watched: &'w Watched,
    onlooker: Onlooker<'w>,
    nodes: JsonTree,
    /// That of the latest whole message.
    tree: Json,
}

impl<'w> Trees<'w> {
    pub fn new(watched: &'w Watched) -> Self {
        Self {
            watched,
            onlooker: Onlooker::new(watched, Keep::Tokens),
            nodes: JsonTree::default(),
            tree: Json::default(),
        }
    }
}

impl Results for Trees<'_> {
    fn next(&mut self, input: Rest<'_, '_>) -> Option<Outcome<'_, impl Print>> {
        let Self { watched, onlooker, nodes, tree } = self;
        let verdict = onlooker.next(input, |sight| match sight {
            Sight::Shift(token, stretch) | Sight::Recall(token, stretch) => {
                nodes.token(watched.tokens[token].lexeme.takes_input().then_some(&stretch.text[..]))
            }
            Sight::Reduce(rule, children) => {
                nodes.rule(&watched.grammar.rules[rule].name.text, children)
            }
            Sight::Accept => *tree = nodes.take(),
            Sight::Refuse(..) => nodes.clear(),
            Sight::Skip(_) | Sight::Drop(_) => {}
        })?;
        Some(verdict.map(|()| |output: &mut Output| std::mem::take(tree).write(output)))
    }
}
