//! Drops the choices that choose nothing.
//!
//! Each item of a list between brackets reduces the frame at which the stack was cut. What lies under
//! it is then popped only to be pushed again.

use super::{Basis, Choice, Configuration, ConfigurationId, Effect, Flat, Transition};
use gramlet::step::Step;
use std::collections::HashMap;

/// For some configurations, what is to happen in place of going straight there.
pub(super) type Detours = HashMap<ConfigurationId, Transition>;

impl Flat {
    /// Lets whatever leads to such a choice go straight on.
    pub(super) fn take_shortcuts(&mut self) {
        let mut shortcuts = Detours::new();
        for (id, configuration) in self.configurations.iter_mut_enumerated() {
            if let Some(shortcut) = configuration.choice.as_ref().and_then(shortcut) {
                shortcuts.insert(id, shortcut);
                *configuration = Configuration::DONE;
            }
        }
        self.redirect(&shortcuts);
    }

    pub(super) fn redirect(&mut self, detours: &Detours) {
        let go_on = |effects: &mut Vec<Effect>, next: &mut ConfigurationId| {
            if let Some(detour) = detours.get(next) {
                effects.extend_from_slice(&detour.effects);
                *next = detour.next;
            }
        };
        for Configuration { edges, end, choice, .. } in &mut self.configurations {
            edges.iter_mut().for_each(|edge| go_on(&mut edge.after, &mut edge.next));
            let arms = choice.iter_mut().flat_map(|choice| choice.arms.iter_mut().flatten());
            arms.chain(end).for_each(|it| go_on(&mut it.effects, &mut it.next));
        }
    }
}

/// What every arm does besides putting back the byte that chose it, if all do the same.
fn shortcut(choice: &Choice) -> Option<Transition> {
    if choice.basis != Basis::Stack {
        return None;
    }
    let mut rests = choice.arms.iter().enumerate().map(|(index, arm)| {
        let Transition { effects, next } = arm.as_ref()?;
        let (last, rest) = effects.split_last()?;
        matches!(last.step, Step::Push(push) if usize::from(push.value) == index)
            .then_some((rest, *next))
    });
    let first @ (effects, next) = rests.next()??;
    rests.all(|rest| rest == Some(first)).then(|| Transition { effects: effects.to_vec(), next })
}
