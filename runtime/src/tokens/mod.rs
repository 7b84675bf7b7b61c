//! Parses the tokens that the caller's own scanner supplies, with LR or LL(1) tables.
//!
//! Firmware uses the types of a generated module, which are a [`TreeParser`] or a [`ValueParser`]. [`Tables::load`] and
//! [`Parser::new`] run any blob of token tables without generated code. The parser reports
//! [`Step`]s, from which a [`Tree`] makes the concrete tree and a [`ValueStack`] the user's values.

mod error;
pub mod format;
mod lookup;
mod parser;
mod tables;
mod tree;
mod trial;
mod typed;
mod values;

pub use error::{Error, Expected};
pub use parser::{Parser, Step};
#[cfg(feature = "general")]
pub(crate) use tables::names;
pub use tables::{Framing, Tables};
pub use tree::{Event, Tree};
pub use typed::{Definition, TreeParser, TypedError};
pub use values::{ValueParser, ValueStack, Values};

/// A kind of token, by its number in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TokenId(pub u16);

impl TokenId {
    /// The end of the input. It can be expected, but not pushed.
    pub const END: Self = Self(0);
}

/// A rule that the grammar's author wrote, by its number in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RuleId(pub u16);
