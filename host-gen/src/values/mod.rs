//! The values of a grammar: the type of its message, where each part lies in memory, and which
//! item of which rule writes it.
//!
//! Inference starts at the entry rules and follows captures. A rule whose value nobody keeps is
//! only matched: it costs no memory, and need not have a type at all.

mod default;
mod element;
mod faults;
mod infer;
mod outline;
mod plan;
mod record;
mod shapes;
#[cfg(test)]
pub(crate) mod tests;
mod types;
mod words;

pub(crate) use element::token_value;
pub(crate) use faults::unlike_values;
pub use infer::{Refusal, infer};
pub use plan::*;
pub use shapes::OwnedShapes;
pub use types::*;
pub use words::camel_case;

use crate::grammar::{Reading, RuleId, Scalar};
use gramlet::value::length_width;
use index_vec::IndexVec;
use std::collections::BTreeMap;

/// The most bytes that a message may take, so that every address fits in 16 bits.
pub const MAX_MESSAGE_SIZE: usize = 60_000;

/// The types and the layout of a grammar's values.
#[derive(Clone, Debug)]
pub struct Values {
    /// What the parser hands over.
    pub message: Type,
    /// Every struct and enum, each after those that it holds.
    pub definitions: IndexVec<DefinitionId, Definition>,
    /// Every set of fields.
    pub records: IndexVec<RecordId, Record>,
    /// For each reachable rule, its value and how it is written.
    pub rules: BTreeMap<RuleId, Plan>,
    /// For each entry rule, how it becomes the message.
    pub entries: Vec<Part>,
}

impl Values {
    /// No value at all.
    pub fn none() -> Self {
        Self {
            message: Type::Unit,
            definitions: Default::default(),
            records: Default::default(),
            rules: BTreeMap::new(),
            entries: Vec::new(),
        }
    }

    /// The bytes that a message takes.
    pub fn message_size(&self) -> usize {
        self.message.size()
    }

    /// The bytes that a variant takes after its tag.
    pub fn variant_size(&self, variant: &Variant) -> usize {
        match &variant.contents {
            Contents::Nothing => 0,
            Contents::Fields(record) => self.records[*record].size,
            Contents::Value(value) => value.size(),
        }
    }
}

/// The bytes that a reader may write. Text and bytes with no bound are never stored.
pub fn slot_size(reading: &Reading) -> usize {
    match *reading {
        Reading::Integer(Scalar::U8, _) => 1,
        // The machine stores whole words, whatever the type.
        Reading::Integer(scalar, _) | Reading::Float(scalar, _) => scalar.width().max(4).into(),
        Reading::Text(max) | Reading::Bytes(max) => {
            max.map_or(0, |max| length_width(max) + usize::from(max))
        }
    }
}
