//! Right messages.

use super::{ATTEMPTS, BRIEF_ATTEMPTS, Sample, Sampler};
use crate::draft::Draft;
use crate::goal::{Aim, Goal};
use crate::judge::Results;
use crate::writer::Order;

/// So many attempts meet all the goals that they can, of which one may be impossible.
const GREEDY_ATTEMPTS: usize = 4;

/// The most messages that are written only to make way for one goal.
const MOST_SPACERS: usize = 12;

impl Sampler<'_> {
    /// A message that meets this goal or another, or that leads to the entry rule which the goal needs.
    pub(super) fn pursue(&mut self, goal: Goal) -> Option<Sample> {
        let entries = self.entries_for(goal.node);
        if entries.is_empty() {
            return self.travel(goal.node);
        }
        if goal.aim == Aim::Deepest {
            return self.persist(BRIEF_ATTEMPTS, |sampler, attempt| {
                let entry = sampler.random.pick(&entries);
                let [deepest, _] = sampler.around_depth(entry, attempt)?;
                sampler.offer(entry, deepest).inspect(|_| sampler.close(goal))
            });
        }
        let mut is_shut_out = false;
        let sample = self.persist(ATTEMPTS, |sampler, attempt| {
            let entry = sampler.random.pick(&entries);
            let (route, order) =
                (sampler.route(entry, goal.node, attempt), sampler.order(entry, attempt));
            let is_greedy = attempt < GREEDY_ATTEMPTS;
            // The less there is beside the goal, the less can go wrong.
            let fuel = if is_greedy { order.fuel } else { order.fuel >> sampler.random.below(6) };
            let mut draft = sampler.write(Order {
                route: Some(&route),
                edge: goal.aim.edge(),
                is_greedy,
                fuel,
                ..order
            })?;
            let bytes = draft.render(sampler.plan);
            let (found, _) = sampler.judge.alone(entry, &bytes);
            // `gramlet run` reports a message that has several trees, so those come last.
            draft.is_ambiguous = found == Results::FOREST && attempt > ATTEMPTS / 10;
            if found != results(&draft) {
                return None;
            }
            let met = match sampler.judge.reading(entry, &bytes) {
                Some(reading) => reading.confirm(sampler.plan, &draft),
                None => draft.claims.iter().map(|claim| claim.goal).collect(),
            };
            is_shut_out |= !met.is_empty();
            let sample = (!met.is_empty()).then(|| sampler.offer(entry, draft))??;
            met.into_iter().for_each(|goal| sampler.close(goal));
            Some(sample)
        });
        if sample.is_none() && is_shut_out && self.spacers < MOST_SPACERS {
            // It would run into the message before it, so another comes between them.
            self.spacers += 1;
            return self.any_message();
        }
        sample
    }

    pub(super) fn any_message(&mut self) -> Option<Sample> {
        self.persist(ATTEMPTS, |sampler, attempt| {
            let entry = sampler.any_entry();
            let order = sampler.order(entry, attempt);
            let draft = sampler.write(order)?;
            sampler.offer(entry, draft)
        })
    }

    /// The sample of a draft, if the judge takes that as the next message.
    pub(super) fn offer(&mut self, entry: usize, mut draft: Draft) -> Option<Sample> {
        let path = self.path.follow(self.plan, &mut draft);
        let bytes = draft.render(self.plan);
        let is_right = match self.is_stream() {
            true => self.judge.admit(&bytes, results(&draft), None),
            false => self.judge.alone(entry, &bytes).0 == results(&draft),
        };
        if is_right && self.is_stream() {
            (self.current, self.path) = (self.entry_after(&draft), path);
        }
        is_right.then_some(Sample {
            bytes,
            entry,
            is_dropped: draft.sequel.is_dropped,
            is_ambiguous: draft.is_ambiguous,
            near_miss: None,
        })
    }
}

/// What a right draft gives.
pub(super) fn results(draft: &Draft) -> Results {
    match (draft.sequel.is_dropped, draft.is_ambiguous) {
        (true, _) => Results::NONE,
        (_, true) => Results::FOREST,
        _ => Results::MESSAGE,
    }
}
