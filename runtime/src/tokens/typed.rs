//! The parser of tokens, on the tables and the types of generated code.

use super::format::Program;
use super::parser::Machine;
use super::{Error, Event, Expected, RuleId, Step, TokenId, Tree};
use crate::expected::Expectations;
use crate::tables::BuiltIn;

/// What generated code tells the runtime about a grammar of tokens. Its [`Expectations`] are the
/// names in the blob.
pub trait Definition: Expectations + Default + 'static {
    /// The generated list of tokens.
    type Kind: Copy + Into<TokenId>;
    /// The generated list of written rules.
    type Rule: Copy + 'static;
    /// The generated list of entry rules.
    type Entry: Into<u16>;
    /// The memory of a parser.
    type Memory: AsMut<[u16]> + Clone;
    /// A bit for each token.
    type Set: AsRef<[u16]> + AsMut<[u16]> + Copy;
    /// The memory of a [`Tree`].
    type Counters: AsMut<[u32]> + Clone;

    /// The built-in tables.
    const PROGRAM: &'static Program<'static>;
    /// The written rules, by their numbers.
    const RULES: &'static [Self::Rule];
    /// Zeros.
    const MEMORY: Self::Memory;
    /// Zeros.
    const SET: Self::Set;
    /// Zeros.
    const COUNTERS: Self::Counters;
}

/// An error that borrows nothing from its parser.
pub type TypedError<D, P> = Error<P, <D as Definition>::Set, D>;

/// Parses tokens with built-in tables. It behaves as [`Parser`](super::Parser) does.
#[derive(Clone)]
pub(super) struct Typed<D: Definition>(Machine<D::Memory>);

impl<D: Definition> Typed<D> {
    /// A parser before its first token.
    pub const fn new() -> Self {
        Self(Machine::new(D::MEMORY))
    }

    /// Takes a token, or with `None` ends the message. The position comes back either way.
    pub fn take<P>(
        &mut self,
        token: Option<D::Kind>,
        position: P,
        report: impl FnMut(Step),
    ) -> Result<P, TypedError<D, P>> {
        match self.0.take(BuiltIn::<D>::TABLES, token.map_or(TokenId::END, Into::into), report) {
            Ok(()) => Ok(position),
            Err(kind) => Err(Error { kind, position, expected: self.expected() }),
        }
    }

    /// Whether the grammar allows this token now.
    pub fn expects(&mut self, token: impl Into<TokenId>) -> bool {
        self.0.expects(BuiltIn::<D>::TABLES, token.into())
    }

    /// All the tokens that the grammar allows now.
    pub fn expected(&mut self) -> Expected<D::Set, D> {
        let mut bits = D::SET;
        for (word, found) in bits.as_mut().iter_mut().zip(self.0.expected(BuiltIn::<D>::TABLES)) {
            *word = *found;
        }
        Expected { bits, names: D::default() }
    }

    /// Forgets a half-read message.
    pub fn reset(&mut self) {
        self.0.reset();
    }

    /// Resets the parser and picks the rule of later messages.
    pub fn enter(&mut self, entry: D::Entry) {
        self.0.enter(entry.into());
    }
}

/// Turns tokens into the [`Event`]s of their concrete tree, one message at a time.
///
/// A token that is refused changes nothing, so the caller may push another or [`reset`](Self::reset).
#[derive(Clone)]
pub struct TreeParser<D: Definition> {
    parser: Typed<D>,
    tree: Tree<D::Counters>,
}

impl<D: Definition> TreeParser<D> {
    /// A parser before its first token.
    pub const fn new() -> Self {
        Self { parser: Typed::new(), tree: Tree::new(D::COUNTERS) }
    }

    /// Takes the next token. Its position, of any type, comes back in an error.
    pub fn push<P>(
        &mut self,
        token: D::Kind,
        position: P,
        report: impl FnMut(Event<D::Kind, D::Rule>),
    ) -> Result<(), TypedError<D, P>> {
        self.take(Some(token), position, report)
    }

    /// Ends the message. If it is whole, the parser is ready for the next.
    pub fn finish<P>(
        &mut self,
        position: P,
        report: impl FnMut(Event<D::Kind, D::Rule>),
    ) -> Result<(), TypedError<D, P>> {
        self.take(None, position, report)
    }

    fn take<P>(
        &mut self,
        token: Option<D::Kind>,
        position: P,
        mut report: impl FnMut(Event<D::Kind, D::Rule>),
    ) -> Result<(), TypedError<D, P>> {
        let typed = |event| match event {
            Event::Token(_) => token.map(Event::Token),
            Event::Rule { rule: RuleId(number), children } => {
                D::RULES.get(usize::from(number)).map(|&rule| Event::Rule { rule, children })
            }
        };
        let follow = |step| {
            if let Some(event) = self.tree.event(step).and_then(typed) {
                report(event);
            }
        };
        self.parser.take(token, position, follow).map(drop)
    }

    /// Whether the grammar allows this token now.
    pub fn expects(&mut self, token: impl Into<TokenId>) -> bool {
        self.parser.expects(token)
    }

    /// All the tokens that the grammar allows now.
    pub fn expected(&mut self) -> Expected<D::Set, D> {
        self.parser.expected()
    }

    /// Forgets a half-read message.
    pub fn reset(&mut self) {
        self.parser.reset();
    }

    /// Resets the parser and picks the rule of later messages.
    pub fn enter(&mut self, entry: D::Entry) {
        self.parser.enter(entry);
    }
}

impl<D: Definition> Default for TreeParser<D> {
    fn default() -> Self {
        Self::new()
    }
}
