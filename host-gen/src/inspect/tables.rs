//! Charges the tables of parsers that take tokens.

use super::ledger::{Account, Ledger};
use super::owners::Owners;
use crate::grammar::Grammar;
use crate::tokens::Part;

pub(super) fn charge_parts(ledger: &mut Ledger, owners: &Owners, parts: &[(Part, f64)]) {
    for &(part, bytes) in parts {
        let accounts = match part {
            Part::State(number) => &owners.states[number],
            Part::Production(number) => &owners.productions[number],
            Part::Nonterminal(number) => &owners.nonterminals[number],
        };
        ledger.share(bytes, accounts);
    }
}

pub(super) fn charge_rules(ledger: &mut Ledger, grammar: &Grammar, rule_bytes: &[usize]) {
    for (rule, &bytes) in grammar.reachable().into_iter().zip(rule_bytes) {
        ledger.of(&Account::Rule(grammar.rules[rule].name.text.clone(), None)).flash +=
            bytes as f64;
    }
}
