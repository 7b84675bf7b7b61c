//! Repetitions, and groups in any order.

use super::{Route, Writer, onward};
use crate::goal::Aim;
use crate::plan::{Joint, Kind, NodeId, Repeat};

impl<'a> Writer<'a> {
    /// The item of a repetition as often as it is to come, each time with its route.
    pub(super) fn copies<'r>(
        &mut self,
        id: NodeId,
        repeat: &Repeat<'a>,
        least: u32,
        route: Route<'r>,
    ) -> Option<Vec<(NodeId, Route<'r>)>> {
        let inner = onward(route, repeat.item);
        let least = least.max(repeat.least).max(inner.is_some().into());
        let edge = self.edge(id, route).filter(|_| least == repeat.least);
        let times = match (repeat.count, repeat.most, edge) {
            (Some(count), most, _) => self.counted(id, count, least.into()..=most?.into(), edge)?,
            (None, most, Some(edge)) => {
                self.claim(id, Aim::End(edge));
                // With no bound, two items stand for many.
                edge.of(least.into(), most.unwrap_or(least.max(1) + 1).into()).try_into().ok()?
            }
            (None, most, None) => self.times(least, most.unwrap_or(u32::MAX))?,
        };
        let mut items = vec![(repeat.item, None); times];
        if inner.is_some() {
            items.get_mut(self.pen.random.below(times.max(1)))?.1 = inner;
        }
        Some(items)
    }

    fn times(&mut self, least: u32, most: u32) -> Option<usize> {
        let mut times = least;
        while times < most
            && self.has_fuel()
            && !self.pen.random.one_in(if times == 0 { self.eagerness } else { 2 })
        {
            times += 1;
        }
        (times <= most).then_some(times as usize)
    }

    pub(super) fn group(
        &mut self,
        members: &[NodeId],
        joint: Joint,
        route: Route<'_>,
    ) -> Option<()> {
        let mut items = Vec::new();
        for &member in members {
            let Kind::Repeat(repeat, _) = &self.plan.nodes[member].kind else { return None };
            items.extend(self.copies(member, repeat, 0, onward(route, member))?);
        }
        self.pen.random.shuffle(&mut items);
        self.list(&items, joint, route)
    }

    pub(super) fn list(
        &mut self,
        items: &[(NodeId, Route<'_>)],
        joint: Joint,
        mut route: Route<'_>,
    ) -> Option<()> {
        for (place, &(item, item_route)) in items.iter().enumerate() {
            if place > 0 {
                self.cross(joint.is_tight);
                if let Some(separator) = joint.separator {
                    self.child(separator, route.take())?;
                    self.cross(joint.is_tight);
                }
            }
            self.node(item, item_route)?;
        }
        Some(())
    }
}
