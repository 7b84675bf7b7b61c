//! Whether a blob's shapes make sense, and whether they fit the generated types.

use super::{Kind, Node, Shapes, length_width, tag_width};
use core::fmt;

/// Why a blob's messages do not fit the generated types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Mismatch {
    /// A variant or a field was added or removed, or has another type.
    Types,
    /// A variant or a field has another name or place.
    Names,
    /// A number may lie outside its range.
    Range,
    /// Text or bytes may be longer.
    Length,
    /// A list may have more elements.
    Capacity,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Types => "a variant or a field was added, removed or given another type",
            Self::Names => "a variant or a field was renamed or moved",
            Self::Range => "a number has a wider range",
            Self::Length => "a string has a larger `max`",
            Self::Capacity => "a list may hold more elements",
        })
    }
}

impl core::error::Error for Mismatch {}

impl Shapes<'_> {
    /// Whether the nodes form a tree of at most [`Shapes::MAX_DEPTH`] levels, in which each lies
    /// within its parent, and the root within `memory_bytes`.
    pub fn is_well_formed(&self, memory_bytes: usize) -> bool {
        let fits = |root: Node| root.offset == 0 && usize::from(root.size) <= memory_bytes;
        self.nodes.len().is_multiple_of(Node::BYTES)
            && self.node(0).is_some_and(fits)
            && self.depth().is_some_and(|depth| depth <= Self::MAX_DEPTH)
    }

    /// Checks that every message of these shapes is also one of `promised`. Only the layout may
    /// differ, and limits may be narrower. Both must be well formed.
    pub fn keeps(&self, promised: &Shapes<'_>) -> Result<(), Mismatch> {
        let pair = |index| self.node(index).zip(promised.node(index));
        let alike = |(ours, theirs): (Node, Node)| {
            ours.kind == theirs.kind && ours.child_count() == theirs.child_count()
        };
        let indices = 0..self.node_count().max(promised.node_count());
        if !indices.clone().all(|index| pair(index).is_some_and(alike)) {
            return Err(Mismatch::Types);
        }
        if self.labels_crc != promised.labels_crc {
            return Err(Mismatch::Names);
        }
        let mut pairs = indices.filter_map(pair);
        pairs.try_for_each(|(ours, theirs)| self.keeps_limit(ours, promised, theirs))
    }

    /// Checks that one of our nodes has no wider limit than a node of `promised` of the same kind.
    pub fn keeps_limit(
        &self,
        ours: Node,
        promised: &Shapes<'_>,
        theirs: Node,
    ) -> Result<(), Mismatch> {
        match ours.kind {
            Kind::Text | Kind::Bytes if ours.count > theirs.count => Err(Mismatch::Length),
            Kind::List if ours.count > theirs.count => Err(Mismatch::Capacity),
            kind if kind.number_width().is_some() => self
                .range(ours)
                .zip(promised.range(theirs))
                .filter(|(ours, theirs)| {
                    ours.start() >= theirs.start() && ours.end() <= theirs.end()
                })
                .map(drop)
                .ok_or(Mismatch::Range),
            _ => Ok(()),
        }
    }

    /// The number of levels, if the nodes are sound and form a tree.
    fn depth(&self) -> Option<usize> {
        // Each node claims the next run of nodes as its children, so none has two parents.
        let mut claimed: u16 = 1;
        let mut level = 0..claimed;
        let mut depth: usize = 0;
        while !level.is_empty() {
            for index in level.clone() {
                let node = self.node(usize::from(index))?;
                if node.child_count() > 0 && node.link != claimed {
                    return None;
                }
                if self.extent(node)? > u32::from(node.size) {
                    return None;
                }
                claimed = claimed.checked_add(node.child_count())?;
            }
            level = level.end..claimed;
            depth = depth.checked_add(1)?;
        }
        (usize::from(claimed) == self.node_count()).then_some(depth)
    }

    /// The bytes that a node needs for itself and its children, if it is sound.
    fn extent(&self, node: Node) -> Option<u32> {
        let own_bytes = match node.kind {
            Kind::Unit | Kind::Struct => 0,
            Kind::Bool | Kind::Option => 1,
            Kind::Enum => tag_width(node.count),
            Kind::List => length_width(node.count),
            Kind::Text | Kind::Bytes => length_width(node.count).checked_add(node.count.into())?,
            number => self.range(node).and(number.number_width())?,
        };
        let copies = if node.kind == Kind::List { node.count } else { 1 };
        (0..node.child_count()).try_fold(u32::try_from(own_bytes).ok()?, |extent, position| {
            let child = self.node(usize::from(node.child(position)?))?;
            // Memory bounds the work of walking nested lists only if every element takes some.
            if node.kind == Kind::List && child.size == 0 {
                return None;
            }
            let bytes = u32::from(child.size).checked_mul(copies.into())?;
            Some(extent.max(bytes.checked_add(child.offset.into())?))
        })
    }
}
