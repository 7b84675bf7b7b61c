//! The concrete tree as JSON. Nothing here recurses, since a long list is a deep tree.

use gramlet::tokens::{Event, RuleId};
use std::io::{self, Write};

pub struct JsonTree<'t> {
    rules: Vec<&'t str>,
    /// Children before their parent.
    nodes: Vec<Node<'t>>,
    /// For each node without a parent, the first node of its subtree.
    firsts: Vec<usize>,
}

struct Node<'t> {
    /// The rules whose subtrees begin here, the innermost first.
    opens: Vec<&'t str>,
    /// A token's text. A rule has none.
    text: Option<String>,
}

impl<'t> JsonTree<'t> {
    pub fn new(rules: Vec<&'t str>) -> Self {
        Self { rules, nodes: Vec::new(), firsts: Vec::new() }
    }

    /// Adds a node. The text is kept if that is a token.
    pub fn add(&mut self, event: Event, text: &[u8]) {
        let own = self.nodes.len();
        self.nodes.push(Node { opens: Vec::new(), text: None });
        match event {
            Event::Token(_) => {
                self.nodes[own].text = Some(String::from_utf8_lossy(text).into());
                self.firsts.push(own);
            }
            Event::Rule { rule: RuleId(rule), children } => {
                let others = self.firsts.len().saturating_sub(children as usize);
                let first = self.firsts.drain(others..).next().unwrap_or(own);
                self.nodes[first].opens.push(self.rules.get(usize::from(rule)).unwrap_or(&""));
                self.firsts.push(first);
            }
        }
    }

    /// Writes the tree of the entry rule. Only a terminator can come after it.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let end = self.firsts.get(1).copied().unwrap_or(self.nodes.len());
        let mut separator = "";
        for node in &self.nodes[..end] {
            for rule in node.opens.iter().rev() {
                write!(output, "{}[", std::mem::replace(&mut separator, ","))?;
                serde_json::to_writer(&mut *output, rule)?;
            }
            match &node.text {
                Some(text) => {
                    output.write_all(separator.as_bytes())?;
                    serde_json::to_writer(&mut *output, text)?;
                }
                None => output.write_all(b"]")?,
            }
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.firsts.clear();
    }
}
