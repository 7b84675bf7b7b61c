//! What a grammar's parser comes to, whichever kind it is, and which rules its bytes go to.

mod ledger;
mod owners;
mod steps;
mod tables;
mod values;

use crate::compile::{self, Fusion, Rejected, Statistics};
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::lower::{Lowered, Stages};
use crate::source::Input;
use crate::values::Values;
use crate::{general, lr, tokens};
use ledger::Ledger;
pub use ledger::{Account, Cost};
use owners::Owners;

/// The size of a parser.
#[derive(Clone, Debug)]
pub struct Size {
    /// Its states and conflicts.
    pub statistics: Statistics,
    /// Its blob without names.
    pub table_bytes: usize,
    /// Its RAM, less the values of `Actions`. That of GLL and Earley grows with the input.
    pub ram_bytes: Option<usize>,
    /// For a parser of bytes, its [most steps](gramlet::Tables::most_steps) for one, if that has a bound.
    pub most_steps: Option<u64>,
    /// What its tables show to be suspect, for [`crate::warnings::gather`].
    pub warnings: Vec<Diagnostic>,
}

/// Builds a grammar's parser, only to see its size.
pub fn size(grammar: &Grammar, input: Input) -> Result<Size, Rejected> {
    build(grammar, input, &mut ())
}

/// Builds a grammar's parser, and gives its size with costs that add up to that.
///
/// `show` sees the LR states, also those of a grammar that is refused for its conflicts. If they
/// are built again, the last call counts.
pub fn costs(
    grammar: &Grammar,
    input: Input,
    show: &mut dyn FnMut(&lr::Parser<'_>),
) -> Result<(Size, Vec<Cost>), Rejected> {
    let mut auditor = Auditor { grammar, show, owners: None, ledger: Ledger::default() };
    let size = build(grammar, input, &mut auditor)?;
    let (flash, ram) = match input {
        Input::Bytes => ("Header, classes of bytes and padding", "The machine's own state"),
        Input::Tokens => ("Sets of tokens, usual actions and header", "The stack of states"),
        Input::Automata => ("Header and ranks of tokens", ""),
    };
    let rest = [(flash, size.table_bytes), (ram, size.ram_bytes.unwrap_or(0))];
    Ok((size, auditor.ledger.close(rest)))
}

fn build(grammar: &Grammar, input: Input, observer: &mut dyn Observer) -> Result<Size, Rejected> {
    let mut most_steps = None;
    let (statistics, table_bytes, ram_bytes, warnings) = match input {
        Input::Bytes => {
            let it = compile::compile_observed(grammar, Fusion::default(), observer)?;
            most_steps = gramlet::Tables::load(&it.blob).ok().and_then(|it| it.most_steps());
            (it.statistics, it.table_bytes, Some(it.ram_bytes), it.warnings)
        }
        Input::Tokens => {
            let it = tokens::module_observed(grammar, observer)?.compiled;
            observer.table(&it)?;
            (it.statistics, it.table_bytes, Some(it.ram_bytes), it.warnings)
        }
        Input::Automata => {
            let it = general::compile(grammar, general::Form::Actions)?;
            observer.automata(&it);
            (it.statistics, it.table_bytes, None, Vec::new())
        }
    };
    Ok(Size { statistics, table_bytes, ram_bytes, most_steps, warnings })
}

/// Sees the stages that a build does not keep.
pub(crate) trait Observer {
    /// The LR states, before their conflicts are judged.
    fn states(&mut self, _: &lr::Parser<'_>) {}

    /// The steps of a parser of bytes, which was made from the last states.
    fn program(&mut self, _: Stages<'_>, _: &lr::Automaton, _: &Lowered, _: &Values) {}

    /// The tables of GLL or Earley.
    fn automata(&mut self, _: &general::Compiled) {}

    /// The tables of a parser of tokens.
    fn table(&mut self, _: &tokens::Compiled) -> Result<(), Rejected> {
        Ok(())
    }
}

impl Observer for () {}

struct Auditor<'a> {
    grammar: &'a Grammar,
    show: &'a mut dyn FnMut(&lr::Parser<'_>),
    /// Those of the last LR states.
    owners: Option<Owners>,
    ledger: Ledger,
}

impl Observer for Auditor<'_> {
    fn states(&mut self, parser: &lr::Parser<'_>) {
        (self.show)(parser);
        self.owners = Some(Owners::of_states(self.grammar, parser));
    }

    fn program(
        &mut self,
        stages: Stages<'_>,
        automaton: &lr::Automaton,
        lowered: &Lowered,
        values: &Values,
    ) {
        let owners = self.owners.as_ref().expect("states come before steps");
        steps::charge(&mut self.ledger, owners, stages, automaton, lowered);
        values::charge(&mut self.ledger, self.grammar, values);
    }

    fn automata(&mut self, compiled: &general::Compiled) {
        tables::charge_rules(&mut self.ledger, self.grammar, &compiled.rule_bytes);
    }

    fn table(&mut self, compiled: &tokens::Compiled) -> Result<(), Rejected> {
        let owners = match self.owners.take() {
            Some(owners) => owners,
            None => Owners::of_automata(self.grammar, &crate::automata::build(self.grammar)?),
        };
        tables::charge_parts(&mut self.ledger, &owners, &compiled.parts);
        Ok(())
    }
}
