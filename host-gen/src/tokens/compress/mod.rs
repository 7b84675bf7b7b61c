//! Packs a table into a blob, in the runtime's [format](gramlet::tokens::format).

mod actions;
mod numbers;
mod sparse;

use super::table::Table;
use crate::grammar::Token;
use crate::pack::seal;
use actions::PackedActions;
use gramlet::blob::Input;
use gramlet::tokens::Framing;
use gramlet::tokens::format::{Contents, Counts, NAME_END, Program};
use numbers::OwnedNumbers;
use sparse::OwnedSparse;

/// What a blob says besides its table.
pub(super) struct Settings {
    pub has_tree: bool,
    pub framing: Framing,
    /// The frames, if the grammar does not bound them.
    pub depth: u16,
}

pub(super) struct Packed {
    pub blob: Vec<u8>,
    /// Its size without names.
    pub table_bytes: usize,
    pub ram_bytes: usize,
    /// The bytes of each part. What belongs to the tokens is in none.
    pub parts: Vec<(Part, f64)>,
}

/// What has entries of its own in the tables, by its number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    State(usize),
    Production(usize),
    Nonterminal(usize),
}

/// The table must be [renumbered](Table::renumber).
pub(super) fn compress(table: &Table, settings: &Settings) -> Packed {
    let depth = table.bounded_depth.unwrap_or(settings.depth.into());
    // A trial holds the state that a reduction leads to, a descent, and the shifted token.
    let trial = table.longest_descent.unwrap_or(depth) + 2;
    let counts = Counts {
        tokens: table.tokens.len() as u16 + 1,
        states: table.rows.len() as u16,
        productions: table.productions.len() as u16,
        entries: table.starts.len() as u16,
        rules: table.rules.len() as u16,
        depth: depth as u16,
        trial: trial.try_into().unwrap_or(u16::MAX),
    };
    let actions = PackedActions::new(&table.rows, &counts);
    let (gotos, usual_gotos) = pack_gotos(table);
    let lefts = OwnedNumbers::new(table.productions.iter().map(|it| it.left.into()));
    let lengths = OwnedNumbers::new(table.productions.iter().map(|it| it.length.into()));
    let program = Program {
        counts,
        is_top_down: table.is_top_down,
        has_tree: settings.has_tree,
        framing: settings.framing,
        exceptions: actions.exceptions.borrow(),
        set_of_state: actions.set_of_state.borrow(),
        sets: actions.sets.borrow(),
        usual_actions: actions.usual.borrow(),
        default_actions: actions.defaults.borrow(),
        gotos: gotos.borrow(),
        usual_gotos: usual_gotos.borrow(),
        lefts: lefts.borrow(),
        lengths: lengths.borrow(),
    };
    let names = names(&table.tokens, &table.rules);
    let blob = |names| seal(Input::Tokens, &Contents { program, names }, None);
    let ram_bytes = counts.parser_size(settings.has_tree);

    let each = |sections: [&OwnedNumbers; 2], count: usize| {
        sections.map(OwnedNumbers::size).iter().sum::<usize>() as f64 / count as f64
    };
    let row = each([&actions.set_of_state, &actions.defaults], table.rows.len());
    let rows = table.rows.iter().zip(actions.exceptions.row_sizes());
    let mut parts = Vec::from_iter(rows.map(|(it, size)| (Part::State(it.origin), size + row)));
    let production = each([&lefts, &lengths], table.productions.len());
    parts.extend((0..table.productions.len()).map(|it| (Part::Production(it), production)));
    parts.extend((0..).map(Part::Nonterminal).zip(gotos.row_sizes()));
    Packed { blob: blob(&names), table_bytes: blob(&[]).len(), ram_bytes, parts }
}

/// The section of a blob that names its tokens and its rules.
pub(crate) fn names(tokens: &[Token], rules: &[String]) -> Vec<u8> {
    let descriptions = tokens.iter().map(|it| it.description.replace(char::from(NAME_END), " "));
    let descriptions = ["end of input".into()].into_iter().chain(descriptions);
    let words = [String::new()].into_iter().chain(tokens.iter().map(Token::word));
    let names = descriptions.chain(words).chain(rules.iter().cloned());
    names.flat_map(|name| name.into_bytes().into_iter().chain([NAME_END])).collect()
}

/// A goto that the table lacks is never asked for, so only those that are unusual need an entry.
fn pack_gotos(table: &Table) -> (OwnedSparse, OwnedNumbers) {
    let nonterminals = table.productions.iter().map(|it| usize::from(it.left) + 1).max();
    let mut columns = vec![Vec::new(); nonterminals.unwrap_or(0)];
    for (row, state) in table.rows.iter().zip(0..) {
        for &(nonterminal, target) in &row.gotos {
            columns[usize::from(nonterminal)].push((state, u32::from(target)));
        }
    }
    let usual = OwnedNumbers::new(columns.iter_mut().map(|column| {
        let usual = most_common(column.iter().map(|entry| entry.1).collect()).unwrap_or(0);
        column.retain(|&(_, target)| target != usual);
        usual
    }));
    (OwnedSparse::new(&columns), usual)
}

/// The value that occurs most often, or the greatest of those that do.
pub(super) fn most_common<T: Ord + Copy>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    values.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}
