//! What every algorithm makes of the grammar.

use crate::check::difference;
use crate::report::model::{Anchor, Block, Column, Entry, Phrase, Table};
use gramlet_gen::compile::{Rejected, Statistics};
use gramlet_gen::grammar::{Algorithm, Grammar};
use gramlet_gen::inspect::{self, Size};
use gramlet_gen::lr;
use gramlet_gen::source::{self, Input};
use std::thread;

/// As much as a main thread has, since builds recurse as deeply as a grammar nests.
const STACK_SIZE: usize = 8 << 20;

const COLUMNS: &[Column] = &[
    Column::Words("Algorithm"),
    Column::Numbers("States"),
    Column::Numbers("Shift/reduce"),
    Column::Numbers("Reduce/reduce"),
    Column::Numbers("Tables"),
    Column::Numbers("RAM"),
    Column::Words("Language, beside that of LR(1)"),
];

/// `own` is what the grammar's own algorithm made of it.
pub fn section(grammar: &Grammar, takes: Input, own: Result<&Size, &Rejected>) -> Entry {
    let try_out = |algorithm| {
        let variant = Grammar { algorithm, ..grammar.clone() };
        let input = source::for_algorithm(&variant, takes);
        match algorithm == grammar.algorithm {
            true => row(&variant, " (in use)", own),
            false => row(&variant, "", inspect::size(&variant, input).as_ref()),
        }
    };
    let rows = thread::scope(|scope| {
        let start = |it| {
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || try_out(it))
        };
        Algorithm::ALL
            .map(start)
            .map(|it| it.expect("a thread starts").join().expect("a build does not panic"))
    });
    let blocks = vec![
        Block::prose(
            "Sizes are in bytes, and the tables of `gll` and `earley` hold no scanner. \
             Choose an algorithm in the grammar, or with `--algorithm`.",
        ),
        Block::Table(Table { columns: COLUMNS, rows: rows.into() }),
    ];
    Entry::new(Anchor::Section("algorithms"), "Algorithms", blocks)
}

fn row(grammar: &Grammar, remark: &str, outcome: Result<&Size, &Rejected>) -> Vec<Phrase> {
    let (statistics, tables, ram, language) = match outcome {
        Ok(it) => (
            Some(it.statistics),
            Some(it.table_bytes),
            it.ram_bytes,
            language(grammar, it.statistics),
        ),
        Err(it) => (it.statistics, None, None, refusal(it)),
    };
    let counts = statistics.map(|it| [it.states, it.shift_reduce, it.reduce_reduce].map(Some));
    let numbers = counts.unwrap_or_default().into_iter().chain([tables, ram]);
    let name = Phrase::code(grammar.algorithm.name()).and(remark);
    let numbers = numbers.map(|it| it.map_or("–".into(), Phrase::from));
    [name].into_iter().chain(numbers).chain([Phrase::prose(&language)]).collect()
}

fn language(grammar: &Grammar, statistics: Statistics) -> String {
    match grammar.algorithm {
        Algorithm::Ll1 if statistics.shift_reduce > 0 => {
            "may differ, as it settles conflicts in its own way".into()
        }
        Algorithm::Gll | Algorithm::Earley if leaves_choices(grammar) => {
            "may be larger, as neither conflicts nor precedence rule any input out".into()
        }
        _ => difference(grammar).unwrap_or("the same".into()),
    }
}

/// Whether LR(1) has more than one way to go anywhere, before precedence has its say.
fn leaves_choices(grammar: &Grammar) -> bool {
    let grammar = Grammar { algorithm: Algorithm::Ielr, ..grammar.clone() };
    !lr::Parser::plain(&grammar).is_ok_and(|parser| {
        parser.conflicts.is_empty()
            && parser.automaton.states.iter().all(|it| it.rulings.is_empty())
    })
}

fn refusal(rejected: &Rejected) -> String {
    let first = &rejected.diagnostics[0];
    let verdict = if lr::is_too_large(first) { "too large" } else { "refused" };
    format!("{verdict}: {}", first.message())
}
