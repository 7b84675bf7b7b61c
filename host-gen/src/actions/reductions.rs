//! What each production does to the value stack.

use super::rewrite::Way;
use super::{FieldId, Plan, RecordId, Slot};
use crate::diagnostic::Span;
use crate::grammar::{AlternativeId, Expression, ExpressionKind, RuleId};
use crate::productions::{NonterminalId, ProductionId, Productions, Symbol};
use index_vec::IndexVec;
use std::collections::BTreeMap;

/// What reducing a production does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reduction {
    /// The values among its symbols, in order.
    pub operands: Vec<Operand>,
    /// The record that they go into, and what is then pushed: its value, or the record itself.
    pub result: Option<(RecordId, Slot)>,
}

impl Reduction {
    /// How many values it takes off the stack.
    pub fn popped(&self) -> usize {
        self.operands.iter().filter(|it| matches!(it.source, Source::Stack(_))).count()
    }
}

/// A value among the symbols of a production.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operand {
    /// Where it comes from.
    pub source: Source,
    /// Where it goes.
    pub target: Target,
}

/// Where an [`Operand`] comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The value stack.
    Stack(Slot),
    /// It is this one of the literals of its field's type.
    Literal(String),
}

/// Where an [`Operand`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Nowhere.
    Dropped,
    /// It is the record so far.
    Record,
    /// Into a field, or onto its end if that is a list.
    Field(FieldId),
}

impl Plan {
    /// The reductions of the plain productions of [`Self::grammar`], with nothing unfolded. Those
    /// that would leave the stack as it is are left out, and so are the roots.
    pub fn reductions(&self, productions: &Productions) -> BTreeMap<ProductionId, Reduction> {
        let rules: IndexVec<NonterminalId, RuleId> = self.grammar.reachable().into();
        let slots = self.slots(productions);
        let slot_of = |symbol| slots.get(&symbol).copied();
        let mut reductions = BTreeMap::new();
        for (left, nonterminal) in productions.nonterminals.iter_enumerated() {
            for (index, &id) in nonterminal.productions.iter().enumerate() {
                let way = rules.get(left).map(|rule| &self.ways[rule][index]);
                let symbols = productions.productions[id].symbols.iter();
                let reduction = Reduction {
                    operands: symbols
                        .filter_map(|it| operand(it.span, slot_of(it.symbol), way))
                        .collect(),
                    result: way.and_then(|way| way.record).zip(slot_of(Symbol::Nonterminal(left))),
                };
                if !self.is_idle(&reduction) && !productions.roots.contains(&id) {
                    reductions.insert(id, reduction);
                }
            }
        }
        reductions
    }

    /// What takes the value of a symbol of [`Self::grammar`] off the stack, if nothing wants that.
    pub fn drop_of(&self, alternative: AlternativeId, symbol: &Expression) -> Option<Reduction> {
        let dropped =
            self.operand(alternative, symbol).filter(|it| it.target == Target::Dropped)?;
        Some(Reduction { operands: vec![dropped], result: None })
    }

    /// What is left to do at the end of an alternative, once each such value has been dropped.
    pub fn reduction_after_drops(&self, id: AlternativeId) -> Option<Reduction> {
        let symbols = self.grammar.alternative(id).expression.children();
        let operands = symbols.filter_map(|symbol| self.operand(id, symbol));
        let reduction = Reduction {
            operands: operands.filter(|it| it.target != Target::Dropped).collect(),
            result: self.ways[&id.rule][id.position].record.zip(self.slots.get(&id.rule).copied()),
        };
        (!self.is_idle(&reduction)).then_some(reduction)
    }

    fn operand(&self, id: AlternativeId, symbol: &Expression) -> Option<Operand> {
        let slot = match &symbol.kind {
            ExpressionKind::Token(token) => {
                self.tokens.get(&token.lexeme).copied().map(Slot::Value)
            }
            ExpressionKind::Rule(rule) => self.slots.get(rule).copied(),
            _ => None,
        };
        operand(symbol.span, slot, Some(&self.ways[&id.rule][id.position]))
    }

    /// What each symbol with a value leaves on the stack.
    pub fn slots(&self, productions: &Productions) -> BTreeMap<Symbol, Slot> {
        let rules = productions.nonterminals.indices().zip(self.grammar.reachable());
        let rules =
            rules.filter_map(|(id, rule)| Some((Symbol::Nonterminal(id), *self.slots.get(&rule)?)));
        let tokens = productions.terminals.iter_enumerated().filter_map(|(id, terminal)| {
            Some((Symbol::Terminal(id), Slot::Value(*self.tokens.get(terminal.lexeme.as_ref()?)?)))
        });
        rules.chain(tokens).collect()
    }

    fn is_idle(&self, reduction: &Reduction) -> bool {
        match (&reduction.operands[..], reduction.result) {
            ([], None) => true,
            ([Operand { source: Source::Stack(popped), .. }], Some((record, pushed))) => {
                let is_made =
                    matches!(pushed, Slot::Value(_)) && self.records[record].method.is_some();
                *popped == pushed && !is_made
            }
            _ => false,
        }
    }
}

fn operand(symbol: Span, slot: Option<Slot>, way: Option<&Way>) -> Option<Operand> {
    let (source, target) = match (way.and_then(|way| way.stores.get(&symbol)), slot) {
        (Some((field, Some(literal))), _) => {
            (Source::Literal(literal.clone()), Target::Field(*field))
        }
        (_, None) => return None,
        (_, Some(slot @ Slot::Record(_))) => (Source::Stack(slot), Target::Record),
        (Some((field, None)), Some(slot)) => (Source::Stack(slot), Target::Field(*field)),
        (None, Some(slot)) => (Source::Stack(slot), Target::Dropped),
    };
    Some(Operand { source, target })
}
