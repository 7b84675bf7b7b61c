//! Right-hand sides under construction, and joining them.

use super::{Constant, Occurrence, Symbol, Target};
use crate::diagnostic::{Diagnostic, Span};

/// One way through a part of a rule: a production that has no left side yet.
#[derive(Clone, Debug)]
pub(super) struct Way {
    pub symbols: Vec<Occurrence>,
    pub constants: Vec<Constant>,
    pub span: Span,
}

impl Way {
    pub fn empty(span: Span) -> Self {
        Self { symbols: Vec::new(), constants: Vec::new(), span }
    }

    pub fn of(occurrence: Occurrence) -> Self {
        Self { span: occurrence.span, symbols: vec![occurrence], constants: Vec::new() }
    }

    /// Whether it writes to its record.
    pub fn writes(&self) -> bool {
        !self.constants.is_empty() || self.symbols.iter().any(|it| it.target != Target::Discard)
    }
}

/// Has each way write these bytes to its record.
pub(super) fn set_on_each(ways: &mut [Way], offset: usize, bytes: &[u8]) {
    for way in ways {
        way.constants.extend(constants(offset, bytes));
    }
}

pub(super) fn constants(offset: usize, bytes: &[u8]) -> impl Iterator<Item = Constant> {
    (offset..).zip(bytes).map(|(offset, &value)| Constant { offset, value })
}

impl Occurrence {
    pub(super) fn new(symbol: Symbol, target: Target, span: Span) -> Self {
        Self {
            symbol,
            glued: false,
            level: 0,
            target,
            token: None,
            equals: None,
            count: None,
            unread: Vec::new(),
            span,
        }
    }
}

/// How many more symbols may be made. Mandatory copies and inlining both multiply.
pub(super) struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(250_000)
    }
}

impl Budget {
    /// Every way through the pieces in turn. Each has whether `~` joins it to the one before.
    pub fn join<'w>(
        &mut self,
        pieces: impl IntoIterator<Item = (bool, &'w [Way])>,
        span: Span,
    ) -> Result<Vec<Way>, Diagnostic> {
        let pieces: Vec<_> = pieces.into_iter().collect();
        let symbols = pieces.iter().flat_map(|(_, ways)| *ways).flat_map(|way| &way.symbols);
        let inner_level = symbols.map(|it| it.level).max().unwrap_or(0);
        let level = inner_level + u16::from(pieces.iter().any(|&(glued, _)| glued));
        // With each way goes whether every gap since its last symbol was glued.
        let mut joined = vec![(Way::empty(span), true)];
        for (glued, piece) in pieces {
            let mut longer = Vec::new();
            for (start, was_glued) in joined {
                let copies = piece.len() - 1;
                let added: usize = piece.iter().map(|next| next.symbols.len().max(1)).sum();
                self.spend(copies * start.symbols.len() + added, span)?;
                for (mut way, next) in std::iter::repeat_n(start, piece.len()).zip(piece) {
                    let seam = way.symbols.len();
                    way.symbols.extend_from_slice(&next.symbols);
                    way.constants.extend_from_slice(&next.constants);
                    let is_glued = was_glued && glued;
                    if let Some(first) = way.symbols.get_mut(seam) {
                        (first.glued, first.level) =
                            if seam > 0 { (is_glued, level) } else { (false, 0) };
                    }
                    longer.push((way, is_glued || !next.symbols.is_empty()));
                }
            }
            joined = longer;
        }
        Ok(joined.into_iter().map(|(way, _)| way).collect())
    }

    fn spend(&mut self, symbols: usize, span: Span) -> Result<(), Diagnostic> {
        self.0 = self.0.checked_sub(symbols).ok_or_else(|| {
            Diagnostic::error("the grammar is too large once it is written out")
                .label(span, "this expands too far")
                .note("each mandatory repetition is a copy, and so is each way around a conflict")
                .help("lower a count, or read a run of bytes with one pattern or with `bytes(n)`")
        })?;
        Ok(())
    }
}
