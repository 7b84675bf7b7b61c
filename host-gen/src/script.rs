//! Tables whose program reports events, and what each of those means to its listener.

use crate::actions::{self, Plan, Reduction, Scanned, Slot, TypeId};
use crate::compile::{Compiled, Fusion, Parser, Rejected};
use crate::diagnostic::Diagnostic;
use crate::flatten::{Events, Flat};
use crate::grammar::{Count, ExpressionKind, Grammar, Guard, Lexeme};
use crate::inspect::Observer;
use crate::productions::{self, Productions, Symbol, Unfolded};
use crate::source::Input;
use crate::values::Values;
use gramlet::step::{SILENT, Step};
use index_vec::IndexVec;
use std::collections::HashMap;

index_vec::define_index_type! {
    /// An event of a [`Script`].
    pub struct EventId = u32;
}

/// The events of a program whose values `Actions` build.
#[derive(Clone, Debug)]
pub struct Script {
    /// The values.
    pub plan: Plan,
    /// What can happen to them. A stream is numbered by the place of its shift here.
    pub events: IndexVec<EventId, Event>,
    /// The events that each `Event` step stands for, by its number.
    pub runs: Vec<Vec<EventId>>,
    /// The most values that are on the stack at once.
    pub most_values: usize,
}

/// What one event does to the value stack.
#[derive(Clone, Debug)]
pub enum Event {
    /// Pushes a token's value, which has this type.
    Shift(TypeId),
    /// Replaces the values of a production's symbols.
    Reduce(Reduction),
}

/// The top of the value stack, as far as a run of events reaches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    /// The values that are there before it.
    pub before: usize,
    /// The values that it leaves in their place.
    pub after: usize,
    /// The most that are there on the way.
    pub width: usize,
}

impl Script {
    /// How far a run of events reaches.
    pub fn reach(&self, run: &[EventId]) -> Reach {
        run.iter().fold(Reach::default(), |Reach { before, after, width }, &id| {
            let (popped, pushed) = match &self.events[id] {
                Event::Shift(_) => (0, 1),
                Event::Reduce(reduction) => (reduction.popped(), reduction.result.is_some().into()),
            };
            let deeper = popped.saturating_sub(after);
            let after = after + deeper - popped + pushed;
            Reach { before: before + deeper, after, width: after.max(width + deeper) }
        })
    }
}

/// Makes the tables of a grammar with a value that has no bound, as `cause` says.
pub(crate) fn with_actions(
    grammar: &Grammar,
    cause: Diagnostic,
    fusion: Fusion,
    observer: &mut dyn Observer,
) -> Result<Compiled, Rejected> {
    if let Err(fault) = check_context_free(grammar, "`Actions`") {
        return Err(Rejected { diagnostics: vec![fault, cause], statistics: None });
    }
    let plan = actions::plan(grammar, Input::Bytes)?.ok_or(cause)?;
    // The plan has written out all that can be, and counts on one production for each way.
    let expand = |_: &Unfolded| productions::plain(&plan.grammar);
    let mut parser =
        Parser::new(&plan.grammar, expand, |it| number_events(&plan, it).0, 0, observer)?;
    parser.flat.hoist_events();
    let runs = fuse_events(&mut parser.flat);
    let compiled = parser.tables(Values::none(), fusion, observer)?;
    let (events, most_values) =
        (number_events(&plan, &parser.productions).1, parser.flat.most_kept);
    Ok(Compiled { script: Some(Script { plan, events, runs, most_values }), ..compiled })
}

/// Plain productions have no registers, and so would pass over a wrong checksum or count. Nor can a
/// listener take back the events of a message that is dropped.
pub(crate) fn check_context_free(grammar: &Grammar, purpose: &str) -> Result<(), Diagnostic> {
    grammar.refuse_sequels(purpose)?;
    let culprit = grammar.expressions().find_map(|expression| match &expression.kind {
        ExpressionKind::Checksum(..) => Some((expression.span, "a checksum")),
        ExpressionKind::Repeat(it) if it.members().is_some() => Some((expression.span, "`&`")),
        ExpressionKind::Token(it) => match it.lexeme {
            Lexeme::Bits(..) => Some((expression.span, "`bits`")),
            Lexeme::Block(_) => Some((expression.span, "a counted `stream`")),
            Lexeme::Guard(_, Guard::Open(_)) => Some((expression.span, "`within`")),
            Lexeme::Bytes(Count::Constant(_)) => None,
            _ => it.lexeme.count().map(|_| (expression.span, "a captured count")),
        },
        _ => None,
    });
    culprit.map_or(Ok(()), |(span, what)| {
        Err(Diagnostic::at(span, format!("{what} cannot go with {purpose}")))
    })
}

/// A program that fits its 64 KB has fewer events than 16 bits can number.
fn number_events(plan: &Plan, productions: &Productions) -> (Events, IndexVec<EventId, Event>) {
    let slots = plan.slots(productions);
    let kept = slots.keys().copied().collect();
    let mut numbers = Events { kept, needs_values: true, ..Events::default() };
    let mut events = IndexVec::new();
    for (symbol, slot) in slots {
        let (Symbol::Terminal(terminal), Slot::Value(id)) = (symbol, slot) else { continue };
        let number = events.len() as u16;
        numbers.shifts.insert(terminal, number);
        if plan.types[id].scanned == Some(Scanned::Stream) {
            numbers.streams.insert(terminal, number);
        }
        events.push(Event::Shift(id));
    }
    for (production, reduction) in plan.reductions(productions) {
        numbers.reductions.insert(production, events.len() as u16);
        events.push(Event::Reduce(reduction));
    }
    (numbers, events)
}

/// Makes one step of the events that follow each other, and gives what each step now stands for.
fn fuse_events(flat: &mut Flat) -> Vec<Vec<EventId>> {
    let (mut runs, mut numbers) = (Vec::new(), HashMap::new());
    for effects in flat.effects_mut() {
        let groups = effects.chunk_by(|one, other| {
            matches!((one.step, other.step), (Step::Event(_), Step::Event(_)))
        });
        let fused = groups.map(|group| {
            let (mut effect, mut run, mut slot) = (group[0].clone(), Vec::new(), 0);
            for member in group {
                if let Step::Event(event) = member.step
                    && event.number != SILENT
                {
                    run.push(EventId::new(event.number.into()));
                    // Only a shift has a slot, and a token is shifted once.
                    slot = slot.max(event.slot);
                }
            }
            if let Step::Event(event) = &mut effect.step
                && !run.is_empty()
            {
                event.slot = slot;
                event.number = *numbers.entry(run).or_insert_with_key(|run| {
                    runs.push(run.clone());
                    runs.len() as u16 - 1
                });
            }
            effect
        });
        *effects = fused.collect();
    }
    runs
}
