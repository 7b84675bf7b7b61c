//! The path rule: a header goes on from the last colon of the one before it on its line.

use crate::draft::{Draft, Role};
use crate::plan::Plan;
use gramlet_gen::grammar::{HeaderPart, Lexeme};

/// The tokens up to that colon, each with its value if it is a suffix.
#[derive(Clone, Default)]
pub struct Path<'g>(Vec<(&'g Lexeme, Option<i128>)>);

impl<'g> Path<'g> {
    /// Makes a draft mean after this path what it means alone, and gives the path after it.
    pub fn follow(&self, plan: &Plan<'g>, draft: &mut Draft) -> Self {
        let header = Vec::from_iter(
            draft
                .pieces
                .iter()
                .map_while(|it| plan.token(it.node).filter(|it| it.header.is_some())),
        );
        let is_joint = |place: &usize| header[*place].header == Some(HeaderPart::Joint);
        let path = if header.is_empty() || draft.bytes(0).starts_with(b"*") {
            self.clone()
        } else {
            let start = usize::from(is_joint(&0));
            let end = (0..header.len()).rfind(is_joint).map_or(0, |it| it + 1);
            let own = Vec::from_iter((start..end).map(|it| (&header[it].lexeme, draft.value(it))));
            // An end of a suffix's range is to be seen on the wire.
            let is_at_edge = |it: usize| matches!(&draft.pieces[it].role, Role::Integer(it) if it.edge.is_some());
            if !self.0.is_empty() && own.starts_with(&self.0) && !(start..end).any(is_at_edge) {
                (0..start + self.0.len()).for_each(|piece| draft.blank(piece));
            } else if !self.0.is_empty() && start == 0 {
                draft.pieces[0].bytes = draft.keep(&[b":", draft.bytes(0)].concat());
            }
            Self(own)
        };
        if draft.ends_line() { Self::default() } else { path }
    }
}
