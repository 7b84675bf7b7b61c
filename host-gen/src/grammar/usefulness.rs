//! Which rules can take part in a parse.

use super::{Expression, ExpressionKind, Grammar, Rule, RuleId};
use crate::diagnostic::Diagnostic;
use index_vec::{IndexVec, index_vec};

impl Grammar {
    /// The rules that the entries lead to, in the order in which they are written.
    pub fn reachable(&self) -> Vec<RuleId> {
        self.reachable_from(self.entries.iter().copied())
    }

    /// These rules and all that they lead to, in the same order.
    pub fn reachable_from(&self, rules: impl Iterator<Item = RuleId>) -> Vec<RuleId> {
        let mut reached: IndexVec<RuleId, bool> = index_vec![false; self.rules.len()];
        let mut pending: Vec<_> = rules.collect();
        while let Some(rule) = pending.pop() {
            if !std::mem::replace(&mut reached[rule], true) {
                pending.extend(self.rules[rule].uses());
            }
        }
        self.rules.indices().filter(|&rule| reached[rule]).collect()
    }

    /// For each rule, whether it derives any input. One that always uses itself does not.
    pub fn productive(&self) -> IndexVec<RuleId, bool> {
        let mut users: IndexVec<RuleId, _> = index_vec![Vec::new(); self.rules.len()];
        for (id, rule) in self.rules.iter_enumerated() {
            for alternative in &rule.alternatives {
                let expression = &alternative.expression;
                expression.uses().for_each(|used| users[used].push((id, expression)));
            }
        }
        let mut productive = index_vec![false; self.rules.len()];
        let rules = self.rules.iter_enumerated();
        let mut pending: Vec<_> = rules
            .flat_map(|(id, rule)| rule.alternatives.iter().map(move |it| (id, &it.expression)))
            .collect();
        while let Some((rule, expression)) = pending.pop() {
            if !productive[rule] && expression.is_productive(&productive) {
                productive[rule] = true;
                pending.append(&mut users[rule]);
            }
        }
        productive
    }
}

impl Rule {
    /// The error for a rule that is not [productive](Grammar::productive).
    pub fn barren(&self) -> Diagnostic {
        Diagnostic::at(self.name.span, format!("the rule `{}` derives no input", self.name.text))
            .note("each of its alternatives needs a rule that never ends")
            .help("add an alternative that does not recurse")
    }

    /// The rules that it names.
    pub fn uses(&self) -> impl Iterator<Item = RuleId> {
        self.alternatives.iter().flat_map(|alternative| alternative.expression.uses())
    }
}

impl Expression {
    /// Whether it derives any input, given which rules do.
    pub fn is_productive(&self, rules: &IndexVec<RuleId, bool>) -> bool {
        match &self.kind {
            ExpressionKind::Rule(rule) => rules[*rule],
            ExpressionKind::Choice(_) => self.children().any(|child| child.is_productive(rules)),
            ExpressionKind::Repeat(repeat) if repeat.least == 0 => true,
            ExpressionKind::Repeat(repeat) if repeat.least == 1 => repeat.item.is_productive(rules),
            _ => self.children().all(|child| child.is_productive(rules)),
        }
    }
}
