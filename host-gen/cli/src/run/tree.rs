//! The concrete tree as JSON. Nothing here recurses, since a long list is a deep tree.

use super::json::Json;
use gramlet::tokens::{Event, RuleId};

/// The nodes that have no parent yet.
#[derive(Default)]
pub struct JsonTree(Vec<Json>);

impl JsonTree {
    /// Adds a token. One that never takes input counts as a child, but does not show.
    pub fn token(&mut self, text: Option<&[u8]>) {
        self.0.push(text.map(|it| Json::of(&String::from_utf8_lossy(it))).unwrap_or_default());
    }

    /// Makes a rule of the latest nodes.
    pub fn rule(&mut self, name: &str, children: usize) {
        let mut members = Json::of(name);
        self.0.drain(self.0.len().saturating_sub(children)..).for_each(|it| members.push(it));
        self.0.push(members.within(b"[]"));
    }

    /// Adds a node of tables that have these `rules`. The text is kept if it is a token.
    pub fn add(&mut self, node: Event, text: &[u8], rules: &[&str]) {
        match node {
            Event::Token(_) => self.token(Some(text)),
            Event::Rule { rule: RuleId(rule), children } => {
                self.rule(rules.get(usize::from(rule)).unwrap_or(&""), children as usize)
            }
        }
    }

    /// Takes the tree of the entry rule, and drops any terminator after it.
    pub fn take(&mut self) -> Json {
        self.0.drain(..).next().unwrap_or_default()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
