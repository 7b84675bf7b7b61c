//! Runs once, before a choice, the reductions that all of its arms start with.
//!
//! An operator's right operand is reduced whatever lies under it. While each arm reports that, there
//! is an arm for each two operators that are open and each token after them. Without it, the arms of
//! different operators are alike, and so are stored once.

use super::shortcuts::Detours;
use super::{Basis, Choice, Effect, Flat, Transition};
use gramlet::step::Step;

/// An arm that keeps other events gains a step, so a parser with fewer arms to free is left alone.
const FEWEST_FREED_ARMS: usize = 1_000;

impl Flat {
    /// Moves the events that a choice's arms share to whatever leads to it, if that saves much.
    pub fn hoist_events(&mut self) {
        let (mut detours, mut freed_arms) = (Detours::new(), 0);
        for (next, configuration) in self.configurations.iter_enumerated() {
            if let Some((events, freed)) = configuration.choice.as_ref().and_then(shared_events) {
                detours.insert(next, Transition { effects: events.to_vec(), next });
                freed_arms += freed;
            }
        }
        if freed_arms < FEWEST_FREED_ARMS {
            return;
        }
        for (&id, detour) in &detours {
            let choice = self.configurations[id].choice.iter_mut();
            for arm in choice.flat_map(|choice| choice.arms.iter_mut().flatten()) {
                arm.effects.drain(..detour.effects.len());
            }
        }
        self.redirect(&detours);
    }
}

/// The events that every arm starts with, and how many arms have no others, if most have none.
fn shared_events(choice: &Choice) -> Option<(&[Effect], usize)> {
    let runs = Vec::from_iter(choice.arms.iter().flatten().map(leading_events));
    let shared = *runs.iter().min_by_key(|run| run.len()).filter(|run| !run.is_empty())?;
    let freed = runs.iter().filter(|run| run.len() == shared.len()).count();
    let is_shared = runs.iter().all(|run| run.starts_with(shared));
    (choice.basis == Basis::Stack && is_shared && freed * 2 > runs.len()).then_some((shared, freed))
}

fn leading_events(arm: &Transition) -> &[Effect] {
    let events = arm.effects.iter().take_while(|effect| matches!(effect.step, Step::Event(_)));
    &arm.effects[..events.count()]
}
