//! Groups in any order: a loop over the members, each of which is a hidden rule that is counted.
//!
//! An empty rule before the loop marks all their fields as absent. So a member does the same
//! wherever it comes, and its steps are there once.

use super::builder::use_of;
use super::expand::Expansion;
use super::place::Place;
use super::way::Way;
use super::{Group, Member, NonterminalId, Role};
use crate::diagnostic::Diagnostic;
use crate::values::{AnyOrder, Part};

impl<'v> Expansion<'v> {
    pub(super) fn any_order(
        &mut self,
        part: &Part,
        AnyOrder { members, separator, is_tight }: &AnyOrder,
        place: &Place<'v>,
    ) -> Result<Vec<Way>, Diagnostic> {
        let productions = &mut self.builder.productions;
        let seen: Vec<_> =
            members.chunks(u32::BITS as usize).map(|_| productions.new_register()).collect();
        let group = productions.groups.push(Group { seen: seen[0], members: Vec::new() });
        let settled = Place { owed: Vec::new(), ..place.whole() };
        let mut choice = Vec::new();
        for (number, (member, quota)) in members.iter().enumerate() {
            let ways = self.ways(member, settled.clone())?;
            let (id, way) = self.wrap(member, place, Role::Member(group, number), ways);
            choice.push(way);
            let productions = &mut self.builder.productions;
            let counter = quota.most.filter(|&most| most > 1).map(|_| productions.new_register());
            productions.groups[group].members.push(Member { quota: *quota, counter, id });
        }

        let mut nothing = vec![Way::empty(part.span)];
        place.mark_absent(&place.owed, &mut nothing);
        let opening = [self.wrap(part, place, Role::Opening(group), nothing.clone()).1];
        let start =
            self.builder.budget.join([(false, &opening[..]), (false, &choice)], part.span)?;
        let between = Place { is_whole: false, ..settled };
        let separator = separator.as_ref().map(|it| self.ways(it, between)).transpose()?;
        let pieces = separator.iter().chain([&choice]).map(|ways| (*is_tight, &ways[..]));
        let body = self.builder.budget.join(pieces, part.span)?;
        let source = self.source(part, place);
        let turns = Vec::from_iter(self.builder.hide_loop(source, &start, &body, None, *is_tight)?);
        if members.iter().any(|(_, quota)| quota.is_required) {
            return Ok(vec![self.wrap(part, place, Role::Group(group), turns).1]);
        }
        Ok(self.choice(part, place, [nothing, turns].concat()))
    }

    /// A hidden rule with these ways, and the way that uses it.
    fn wrap(
        &mut self,
        part: &Part,
        place: &Place,
        role: Role,
        ways: Vec<Way>,
    ) -> (NonterminalId, Way) {
        let (source, writes) = (self.source(part, place), ways.iter().any(Way::writes));
        let id = self.builder.nonterminal(source, role, ways);
        (id, use_of(id, writes, part.span))
    }
}
