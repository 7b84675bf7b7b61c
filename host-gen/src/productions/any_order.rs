//! Groups in any order: a loop over the members, each of which is a hidden rule that is counted.
//!
//! The first member to come marks the fields of all others as absent. Those that come later
//! overwrite that.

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
        let (mut firsts, mut laters) = (Vec::new(), Vec::new());
        for (number, (member, quota)) in members.iter().enumerate() {
            let ways = self.ways(member, place.whole())?;
            firsts.push(self.wrap(member, place, Role::FirstMember(group, number), ways).1);
            let ways = self.ways(member, settled.clone())?;
            let (later, way) = self.wrap(member, place, Role::LaterMember(group, number), ways);
            laters.push(way);
            let productions = &mut self.builder.productions;
            let counter = quota.most.filter(|&most| most > 1).map(|_| productions.new_register());
            productions.groups[group].members.push(Member { quota: *quota, counter, later });
        }

        let between = Place { is_whole: false, ..settled };
        let separator = separator.as_ref().map(|it| self.ways(it, between)).transpose()?;
        let pieces = separator.iter().chain([&laters]).map(|ways| (*is_tight, &ways[..]));
        let body = self.builder.budget.join(pieces, part.span)?;
        let source = self.source(part, place);
        let turns =
            Vec::from_iter(self.builder.hide_loop(source, &firsts, &body, None, *is_tight)?);
        if members.iter().any(|(_, quota)| quota.is_required) {
            return Ok(vec![self.wrap(part, place, Role::Group(group), turns).1]);
        }
        let mut ways = vec![Way::empty(part.span)];
        place.mark_absent(&place.owed, &mut ways);
        ways.extend(turns);
        Ok(self.choice(part, place, ways))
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
