//! Counted streams. At the start of one, the application gets the message so far.

use super::stack::{Stack, Stacks};
use super::{Edge, Effect};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Lexeme, Sequel};
use crate::lr::Item;
use crate::productions::Target;
use gramlet::step::Slot;
use gramlet::stream::{ABORT, END};
use std::collections::BTreeMap;

/// Tells whoever has had a part of a complete message how it ends.
pub fn conclusion(sequel: Sequel) -> Option<Effect> {
    sequel.has_streamed.then(|| Effect::event(if sequel.is_dropped { ABORT } else { END }, 0))
}

impl Stacks<'_> {
    /// If the token on top is a stream that is captured, the effects that write the tags and flags
    /// which would otherwise wait for the message's end.
    pub fn preview(
        &self,
        stack: &mut Stack,
        edge: &Edge,
    ) -> Result<Option<Vec<Effect>>, Diagnostic> {
        let (Some(Lexeme::Block(_)), Some((_, slot))) = (self.lexeme(edge.terminal), &edge.value)
        else {
            return Ok(None);
        };
        let (top, live) = (stack.len() - 1, self.live_items(stack));
        let is_kept = |&item: &Item| {
            self.production(item).symbols[item.dot - 1].target != Target::Discard
                && self.record(stack, top, item).is_some()
        };
        if !live[top].iter().any(is_kept) {
            return Ok(None);
        }
        let unsettled = || {
            Diagnostic::at(edge.span, "the message so far is not settled where this stream starts")
                .note("its variant and its earlier fields are handed over then")
                .help("let tokens before it settle the alternative, and keep it out of lists")
        };
        if usize::from(*slot) >= self.message_size || stack.iter().any(|frame| frame.held.is_some())
        {
            return Err(unsettled());
        }

        let (mut constants, mut unread) = (Vec::new(), BTreeMap::new());
        for (depth, items) in live.iter().enumerate() {
            // Each production counts once, at its symbol that holds the stream.
            let has_moved_on = |item: &Item| {
                depth < top && live[depth + 1].contains(&Item { dot: item.dot + 1, ..*item })
            };
            for &item in items.iter().filter(|item| !has_moved_on(item)) {
                let production = self.production(item);
                let record = match item.dot {
                    0 => stack[depth].records[&production.left],
                    _ => self.record(stack, depth, item),
                };
                let Some(record) = record else { continue };
                let holder = &production.symbols[item.dot - usize::from(depth == top)];
                constants
                    .extend(production.constants.iter().map(|it| (record + it.offset, it.value)));
                unread.extend(holder.unread.iter().map(|it| (record + it.offset, it.value)));
            }
        }
        let mut bytes = unread.clone();
        for (address, value) in
            constants.into_iter().filter(|(address, _)| !unread.contains_key(address))
        {
            if *bytes.entry(address).or_insert(value) != value {
                return Err(unsettled());
            }
        }
        stack[top].sequel.has_streamed = true;
        Ok(Some(
            bytes
                .into_iter()
                .flat_map(|(address, value)| Effect::set(address as Slot, &[value]))
                .collect(),
        ))
    }
}
