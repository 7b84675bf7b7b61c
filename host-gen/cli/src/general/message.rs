//! What a GLL or Earley parser makes of one message.

use crate::run::{Json, JsonTree};
use gramlet::general::{Forest, Visit};
use gramlet::tokens::RuleId;
use gramlet_gen::general::Heap;
use std::ops::Range;

/// A message that the grammar accepts.
pub struct Message<'m, 't> {
    pub forest: Forest<'m, Heap>,
    pub text: Text<'m, 't>,
}

/// What the numbers in a forest stand for.
pub struct Text<'m, 't> {
    /// The whole input.
    pub all: &'m [u8],
    pub rules: &'m [&'t str],
    /// The bytes of each token, and then those of the message's end.
    pub tokens: &'m [Range<usize>],
}

impl<'t> Text<'_, 't> {
    pub fn name(&self, rule: RuleId) -> &'t str {
        self.rules[usize::from(rule.0)]
    }

    pub fn token(&self, number: u32) -> &[u8] {
        &self.all[self.tokens[number as usize].clone()]
    }

    /// The bytes that some tokens lie in.
    pub fn bytes(&self, tokens: Range<u32>) -> Range<usize> {
        let start = self.tokens[tokens.start as usize].start;
        start..tokens.last().map_or(start, |last| self.tokens[last as usize].end)
    }
}

impl Message<'_, '_> {
    /// What lies in the tree with this number, if there is one.
    pub fn visits(&mut self, number: u32) -> Result<Option<Vec<Visit>>, Problem> {
        let mut visits = Vec::new();
        let found = self.forest.marked_tree(number, |visit| {
            visits.push(visit);
            Ok(())
        });
        Ok(found.map_err(|_| Problem::memory(self.text.tokens[0].start))?.then_some(visits))
    }

    pub fn tree(&self, visits: &[Visit]) -> Json {
        let mut tree = JsonTree::default();
        for visit in visits {
            if let Visit::Node(event) = visit {
                tree.add(event.symbol, self.text.token(event.start), self.text.rules);
            }
        }
        tree.take()
    }
}

/// Why a message gives no result.
pub struct Problem {
    pub kind: &'static str,
    pub offset: usize,
    pub words: String,
    pub expected: Vec<String>,
}

impl Problem {
    pub fn new(kind: &'static str, offset: usize, words: String) -> Self {
        Self { kind, offset, words, expected: Vec::new() }
    }

    pub fn memory(offset: usize) -> Self {
        Self::new("memory", offset, super::out_of_memory())
    }
}
