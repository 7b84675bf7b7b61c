//! Keeps count of the members of groups in any order.

use super::Effect;
use super::stack::{Frame, Stack, Stacks};
use crate::lr::Item;
use crate::productions::{Group, GroupId, NonterminalId, Role, Symbol};
use gramlet::step::{self, Slot};
use std::cell::LazyCell;
use std::collections::BTreeSet;

impl Stacks<'_> {
    /// Counts each member that the tokens so far have settled on, so that an error points at the
    /// start of one too many.
    pub fn count_members(&self, stack: &mut Stack) -> Vec<Effect> {
        let mut effects = Vec::new();
        for depth in 0..stack.len() - 1 {
            // Only these can be settled on, and a group may have many others.
            let live = LazyCell::new(|| {
                let items = self.live_items(&stack[depth..]).into_iter().flatten();
                BTreeSet::from_iter(items.map(|item| self.production(item).left))
            });
            let is_settled = |member: NonterminalId| {
                let is_other = |item: Item| item.dot > 0 || self.production(item).left != member;
                self.live_items_among(&stack[depth..], is_other)[0].iter().all(|item| item.dot == 0)
            };
            let mut candidates = stack[depth].records.keys().filter(|_| !stack[depth].is_counted);
            let settled = candidates.find_map(|&id| match self.role(id) {
                Role::Member(group, number) if live.contains(&id) && is_settled(id) => {
                    Some((group, number))
                }
                _ => None,
            });
            drop(live);
            if let Some((group, number)) = settled {
                effects.extend(self.count_member(group, number));
                stack[depth].is_counted = true;
            }
        }
        effects
    }

    /// What the end of a nonterminal that began at this frame means for its group.
    pub fn end_member(&self, frame: &mut Frame, nonterminal: NonterminalId) -> Vec<Effect> {
        match self.role(nonterminal) {
            Role::Opening(group) => self.open_group(group),
            Role::Member(group, number) if !std::mem::take(&mut frame.is_counted) => {
                self.count_member(group, number)
            }
            Role::Group(group) => self.demand_members(group),
            _ => Vec::new(),
        }
    }

    fn open_group(&self, id: GroupId) -> Vec<Effect> {
        let Group { seen, members } = &self.productions.groups[id];
        let has_bits = members.iter().any(|it| it.quota.is_required || it.quota.most == Some(1));
        let bits = has_bits.then(|| (*seen, members.len().div_ceil(8)));
        let counters = members.iter().filter_map(|it| Some((it.counter?, size_of::<u16>())));
        let clear = |(register, size)| Effect::set(self.register(register), &vec![0; size]);
        bits.into_iter().chain(counters).flat_map(clear).collect()
    }

    fn count_member(&self, group: GroupId, number: usize) -> Vec<Effect> {
        let member = &self.productions.groups[group].members[number];
        let ((slot, bit), name) = (self.bit(group, number), self.name(member.id));
        let raise = |tested| step::Flag { slot, tested, wanted: 0, raised: bit };
        if member.quota.most == Some(1) {
            return vec![Effect::test(raise(bit), &[format!("no second {name}")])];
        }
        let count = member.counter.zip(member.quota.most).map(|(counter, most)| {
            let count = step::Count { slot: self.register(counter), most: most as u16 };
            Effect::test(count, &[format!("no more than {most} of {name}")])
        });
        count.into_iter().chain(member.quota.is_required.then(|| raise(0).into())).collect()
    }

    fn demand_members(&self, group: GroupId) -> Vec<Effect> {
        let members = self.productions.groups[group].members.iter().enumerate();
        let demands =
            members.filter(|(_, member)| member.quota.is_required).map(|(number, member)| {
                let (slot, bit) = self.bit(group, number);
                Effect::test(
                    step::Flag { slot, tested: bit, wanted: bit, raised: 0 },
                    &[self.name(member.id)],
                )
            });
        demands.collect()
    }

    fn bit(&self, group: GroupId, number: usize) -> (Slot, u8) {
        (
            self.register(self.productions.groups[group].seen) + (number / 8) as Slot,
            1 << (number % 8),
        )
    }

    /// How errors name a member: by its first token, if it has only one.
    fn name(&self, member: NonterminalId) -> String {
        let terminals = self.productions.terminals.iter_enumerated();
        let mut firsts =
            terminals.filter(|&(id, _)| self.first.starts_with(Symbol::Nonterminal(member), id));
        match (firsts.next(), firsts.next()) {
            (Some((_, only)), None) => only.description.clone(),
            _ => self.productions.nonterminals[member].name.clone(),
        }
    }
}
