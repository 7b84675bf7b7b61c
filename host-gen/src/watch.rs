//! Tables whose program tells of every token and rule, for trees, traces and coverage.

use crate::actions;
use crate::compile::{Fusion, Parser, Rejected};
use crate::diagnostic::Diagnostic;
use crate::flatten::Events;
use crate::grammar::{Grammar, RuleId, Token};
use crate::productions::{self, Productions, Unfolded};
use crate::script::{check_context_free, fuse_events};
use crate::source::Input;
use crate::values::{self, Refusal, Values};
use gramlet::step::SILENT;
use gramlet::stream::ABORT;

/// Counted streams have the numbers below these.
const BOOKMARK: u16 = ABORT + 1;
const RESUME: u16 = BOOKMARK + 1;
const FIRST_TOKEN: u16 = RESUME + 1;

/// A blob with no values, and what its events mean.
#[derive(Clone, Debug)]
pub struct Watched {
    /// The tables.
    pub blob: Vec<u8>,
    /// What each `Event` step stands for, by its number.
    pub runs: Vec<Vec<Notice>>,
    /// The first use of each token.
    pub tokens: Vec<Token>,
    /// The grammar that they were made of.
    pub grammar: Grammar,
}

/// Something that the parser has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// It has taken the token with this place in [`Watched::tokens`].
    Shift(usize),
    /// It has made one symbol of the latest.
    Reduce {
        /// Their rule, unless that is hidden.
        rule: Option<RuleId>,
        /// How many they are.
        symbols: usize,
    },
    /// The message is whole and right, even if `-> _` drops it.
    Accept,
    /// It has passed a colon of a header, where the next message on the line may start.
    Bookmark,
    /// A message starts at the latest bookmark.
    Resume,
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
    let mut parser = Parser::new(parsed, expand, number_events, message_size)?;
    // Nobody is to be handed a counted stream, whose own events would pass for ours.
    let edges = parser.flat.configurations.iter_mut().flat_map(|it| &mut it.edges);
    edges.for_each(|edge| edge.preview = None);
    let runs = fuse_events(&mut parser.flat);
    let notices = notices(written, &parser.productions);
    let runs = runs.iter().map(|run| run.iter().filter_map(|id| notices[id.index()]).collect());
    Ok(Watched {
        blob: parser.tables(Values::none(), Fusion::default())?.blob,
        runs: runs.collect(),
        tokens: parser.productions.first_uses(),
        grammar: written.clone(),
    })
}

/// A program that fits its 64 KB has fewer events than 16 bits can number.
fn number_events(productions: &Productions) -> Events {
    let mut numbers = FIRST_TOKEN..SILENT;
    Events {
        shifts: productions.terminals.indices().skip(1).zip(&mut numbers).collect(),
        reductions: productions.productions.indices().zip(numbers).collect(),
        bookmark: Some(BOOKMARK),
        resumption: Some(RESUME),
        needs_starts: true,
        ..Events::default()
    }
}

/// What each number means.
fn notices(written: &Grammar, productions: &Productions) -> Vec<Option<Notice>> {
    let shifts = (0..productions.terminals.len() - 1).map(Notice::Shift);
    let reductions = productions.productions.iter_enumerated().map(|(id, production)| {
        if productions.roots.contains(&id) {
            return Notice::Accept;
        }
        let rule = production.alternative.map(|alternative| alternative.rule);
        let rule = rule.filter(|rule| rule.index() < written.rules.len());
        Notice::Reduce { rule, symbols: production.symbols.len() }
    });
    let notices = [Notice::Bookmark, Notice::Resume].into_iter().chain(shifts).chain(reductions);
    (0..BOOKMARK).map(|_| None).chain(notices.map(Some)).collect()
}
