//! One reading of the input around a conflict.

use super::derivation::Derivation;
use crate::productions::{Occurrence, Productions, Role};
use std::fmt;

/// More rules around the parser's place would bury it.
const MOST_RULES: usize = 8;

/// A partial parse. It prints as `sum[sum[sum "+" sum •] "+" sum]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tree {
    /// Where the parser stands.
    Dot,
    /// A token, or a rule whose parts do not matter.
    Symbol(String),
    /// One use of a rule. A group or a repetition has no name.
    Rule(String, Vec<Tree>),
    /// A tree with further rules around it, which are left out.
    Inner(Box<Tree>),
}

impl Tree {
    /// The tree of a derivation, less the outer rules that add no symbol.
    pub(super) fn new(productions: &Productions, derivation: &Derivation) -> Self {
        let leaf = |it: &Occurrence| Self::Symbol(productions.name(it.symbol).to_owned());
        let (mut tree, mut rules) = (Self::Dot, 0);
        for (height, item) in derivation.items.iter().rev().enumerate() {
            let production = &productions.productions[item.production];
            let (before, after) = production.symbols.split_at(item.dot);
            let after = &after[usize::from(height > 0)..];
            if height > 0 && before.is_empty() && after.is_empty() {
                continue;
            }
            if rules == MOST_RULES {
                return Self::Inner(tree.into());
            }
            let left = &productions.nonterminals[production.left];
            let name = if matches!(left.role, Role::Rule { .. }) { left.name.as_str() } else { "" };
            let children = before.iter().map(leaf).chain([tree]).chain(after.iter().map(leaf));
            tree = Self::Rule(name.to_owned(), children.collect());
            rules += 1;
        }
        tree
    }

    /// What its top is called, and what hangs from that.
    pub fn parts(&self) -> (&str, &[Self]) {
        match self {
            Self::Dot => ("•", &[]),
            Self::Symbol(name) => (name, &[]),
            Self::Rule(name, children) => (if name.is_empty() { "( )" } else { name }, children),
            Self::Inner(tree) => ("…", std::slice::from_ref(tree)),
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dot => formatter.write_str("•"),
            Self::Symbol(name) => formatter.write_str(name),
            Self::Rule(name, children) => {
                let children = Vec::from_iter(children.iter().map(Self::to_string));
                write!(formatter, "{name}[{}]", children.join(" "))
            }
            Self::Inner(tree) => write!(formatter, "… {tree} …"),
        }
    }
}
