//! Refuses a parser that could go round for ever without taking a byte.

use super::{Basis, Configuration, ConfigurationId, Edge, Flat};
use crate::cycles;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Count, Framing, Grammar, Lexeme};
use crate::productions::Productions;
use gramlet::step::{ONE_BYTE, Step};

pub fn check(flat: &Flat, grammar: &Grammar, productions: &Productions) -> Result<(), Diagnostic> {
    let lexeme = |edge: &Edge| productions.terminals[edge.terminal].lexeme.as_ref();
    let may_take_nothing = |edge: &&Edge| match lexeme(edge) {
        Some(Lexeme::Bytes(count) | Lexeme::Block(count)) => !matches!(count, Count::Constant(1..)),
        other => matches!(other, Some(Lexeme::Ahead(_) | Lexeme::Bits(..))),
    };
    // A document has no message after it.
    let restarts =
        if matches!(grammar.framing, Framing::Document) { &[] } else { &flat.starts[..] };
    let successors = |configuration: &Configuration| -> Vec<usize> {
        let edges = configuration.edges.iter().filter(may_take_nothing).map(|edge| edge.next);
        let choice = configuration.choice.iter().filter(|choice| choice.basis != Basis::Stack);
        // Each turn of a counted repetition spends one of a bounded count.
        let arms = choice.flat_map(|choice| choice.arms.iter().flatten()).filter(|arm| {
            !arm.effects
                .iter()
                .any(|it| matches!(it.step, Step::Spend(it) if it.amount == ONE_BYTE))
        });
        let ends = arms.chain(&configuration.end).map(|transition| transition.next);
        let restarts = restarts.iter().copied().filter(|_| configuration.is_done());
        edges.chain(ends).chain(restarts).map(ConfigurationId::index).collect()
    };
    let components =
        cycles::components(&Vec::from_iter(flat.configurations.iter().map(successors)));
    for (id, configuration) in flat.configurations.iter_enumerated() {
        let mut edges = configuration.edges.iter();
        let is_first = flat.starts.contains(&id) && matches!(grammar.framing, Framing::SelfFramed);
        if let Some(edge) =
            edges.clone().find(|it| is_first && matches!(lexeme(it), Some(Lexeme::Ahead(_))))
        {
            return Err(Diagnostic::at(
                edge.span,
                "a message that frames itself cannot start with `ahead`",
            ));
        }
        let returns = |next: usize| components[next] == components[id.index()];
        if successors(configuration).into_iter().any(returns) {
            let span = edges.find(may_take_nothing).map_or(grammar.entry_span, |edge| edge.span);
            return Err(Diagnostic::at(span, "this can repeat for ever, as it may take no input")
                .help("give each turn a token that takes a byte"));
        }
    }
    Ok(())
}
