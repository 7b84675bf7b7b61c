//! Tables whose program tells of every token, for trees, traces and coverage.
//!
//! A flat parser has made its reductions beforehand, and events for them could add a third to its
//! size. They follow from the tokens, so whoever watches gets the LR states to find them with.

use crate::actions;
use crate::compile::{Fusion, Parser, Rejected};
use crate::diagnostic::Diagnostic;
use crate::flatten::{Effect, Events, Flat};
use crate::grammar::{Grammar, Token};
use crate::lr::{Automaton, StateId};
use crate::productions::{self, Productions, TerminalId, Unfolded};
use crate::script::check_context_free;
use crate::source::Input;
use crate::values::{self, Refusal, Values};
use gramlet::step::SILENT;
use gramlet::stream::ABORT;
use index_vec::IndexVec;

/// Counted streams have the numbers below these.
const ACCEPT: u16 = ABORT + 1;
const BOOKMARK: u16 = ACCEPT + 1;
const RESUME: u16 = BOOKMARK + 1;
/// The entry rules have the numbers from here on, and the terminals those after them.
const FIRST_ENTRY: u16 = RESUME + 1;

/// A blob with no values, and what it takes to follow its events.
#[derive(Clone, Debug)]
pub struct Watched {
    /// The tables.
    pub blob: Vec<u8>,
    /// The grammar. Productions may also name helper rules, which come after its own.
    pub grammar: Grammar,
    /// What it was expanded to.
    pub productions: Productions,
    /// The states that were flattened.
    pub automaton: Automaton,
    /// A use of the token that leads to each state, for those that a token leads to.
    pub tokens: Vec<Token>,
    /// Where among them that of each state is.
    pub places: IndexVec<StateId, usize>,
}

/// Something that the parser has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The message follows the entry rule with this place, as `then` has said.
    Enter(usize),
    /// It has taken a token.
    Shift(TerminalId),
    /// The message is whole and right, even if `-> _` drops it.
    Accept,
    /// It has passed a colon of a header, where the next message on the line may start.
    Bookmark,
    /// A message starts at the latest bookmark.
    Resume,
}

impl Watched {
    /// What an event with this number means, unless it is about a stream.
    pub fn notice(&self, number: u16) -> Option<Notice> {
        Some(match number {
            ..ACCEPT => return None,
            ACCEPT => Notice::Accept,
            BOOKMARK => Notice::Bookmark,
            RESUME => Notice::Resume,
            FIRST_ENTRY.. => {
                let place = usize::from(number - FIRST_ENTRY);
                let terminal = place.checked_sub(self.productions.roots.len());
                terminal.map_or(Notice::Enter(place), |it| Notice::Shift(it.into()))
            }
        })
    }
}

/// Makes tables that accept and refuse what the grammar's own do.
pub fn compile(grammar: &Grammar) -> Result<Watched, Rejected> {
    match values::infer(grammar) {
        // Counts, checksums and groups in any order need the registers that come with values.
        Ok(values) => {
            let expand = |unfolded: &Unfolded| productions::expand(grammar, &values, unfolded);
            tables(grammar, grammar, expand, values.message_size())
        }
        Err(Refusal::Unbounded(cause)) => {
            check_context_free(grammar, "`Actions`")?;
            let planned = actions::plan(grammar, Input::Bytes)?.ok_or(cause)?.grammar;
            tables(grammar, &planned, |_| productions::plain(&planned), 0)
        }
        Err(Refusal::Faults(diagnostics)) => Err(Rejected { diagnostics, statistics: None }),
    }
}

/// As [`compile`], but with no regard to values where the language does not hang on them. So a
/// grammar has trees before its captures and labels are right.
pub fn compile_for_trees(grammar: &Grammar) -> Result<Watched, Rejected> {
    compile(grammar).or_else(|rejected| {
        check_context_free(grammar, "a tree").map_err(|_| rejected)?;
        tables(grammar, grammar, |unfolded| productions::plain_with(grammar, unfolded), 0)
    })
}

/// `parsed` has the rules that are `written`, and perhaps helpers after them.
fn tables(
    written: &Grammar,
    parsed: &Grammar,
    expand: impl Fn(&Unfolded) -> Result<Productions, Diagnostic>,
    message_size: usize,
) -> Result<Watched, Rejected> {
    let mut parser = Parser::new(parsed, expand, number_events, message_size, &mut ())?;
    announce_entries(written, &parser.productions, &mut parser.flat);
    let blob = parser.tables(Values::none(), Fusion::default(), &mut ())?.blob;
    let Parser { productions, automaton, .. } = parser;
    let mut tokens = Vec::new();
    let places = automaton.states.iter().map(|state| {
        let (item, place) = (state.kernel[0], tokens.len());
        let behind = &productions.productions[item.production].symbols[..item.dot];
        tokens.extend(behind.last().and_then(|occurrence| occurrence.token.clone()));
        place
    });
    let places = places.collect();
    Ok(Watched { blob, grammar: written.clone(), productions, automaton, tokens, places })
}

/// A program that fits its 64 KB has fewer events than 16 bits can number.
fn number_events(productions: &Productions) -> Events {
    let numbers = (FIRST_ENTRY..SILENT).skip(productions.roots.len());
    Events {
        shifts: productions.terminals.indices().zip(numbers).collect(),
        reductions: productions.roots.iter().map(|&root| (root, ACCEPT)).collect(),
        bookmark: Some(BOOKMARK),
        resumption: Some(RESUME),
        needs_starts: true,
        ..Events::default()
    }
}

/// Has each start that `then` picks say so at its first token. An empty message has none.
fn announce_entries(grammar: &Grammar, productions: &Productions, flat: &mut Flat) {
    for (entry, number) in grammar.entries.iter().zip(FIRST_ENTRY..) {
        for &(_, start) in flat.next_starts.iter().filter(|(rule, _)| rule == entry) {
            let edges = flat.configurations[start].edges.iter_mut();
            for edge in edges.filter(|edge| Some(edge.terminal) != productions.terminator) {
                edge.after.insert(0, Effect::event(number, 0));
            }
        }
    }
}
