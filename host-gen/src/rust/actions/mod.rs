//! The `Actions` trait of a [`Plan`], and the value stack that calls it.
//!
//! The code is the same whichever machine reports the shifts and the reductions.

mod declare;
mod events;
mod stack;
#[cfg(test)]
mod tests;

use super::scope::Scope;
use super::types::{RESERVED_TYPES, owned_type};
use crate::actions::{Count, FieldId, Plan, RecordId, Reduction, Scanned, TypeId};
use crate::productions::ProductionId;
use crate::script::Script;
use crate::values::slot_size;
use index_vec::IndexVec;
use std::collections::BTreeMap;

/// What the parser's module defines besides the enums of literals.
const DEFINED: &str = "A Actions Event Message Rule Slot Token TokenKind Values";

/// A token, as the code knows it.
pub(super) struct TokenVariant {
    /// Its variant in `Token` and in `TokenKind`.
    pub name: String,
    /// Its doc comment, indented.
    pub comment: String,
    /// The type of its value.
    pub value: Option<TypeId>,
}

/// Writes `Actions`, `Token`, `Values` and the enums of literals, for a stack of `depth` values.
pub(super) fn emit(
    plan: &Plan,
    reductions: &BTreeMap<ProductionId, Reduction>,
    tokens: &[TokenVariant],
    depth: u16,
) -> String {
    let emitter = Emitter::new(plan, "");
    [
        emitter.actions(""),
        emitter.choices(),
        emitter.message(),
        emitter.token(tokens),
        emitter.values(reductions, tokens, depth),
    ]
    .concat()
}

/// Writes `Actions`, `Values` and the enums of literals, for a program that reports events.
pub(super) fn emit_for_events(script: &Script) -> String {
    let emitter = Emitter::new(&script.plan, events::IMPORTED);
    let actions = emitter.actions(&emitter.stream_methods());
    [actions, emitter.choices(), emitter.message(), emitter.listener(script)].concat()
}

struct Emitter<'p> {
    plan: &'p Plan,
    types: IndexVec<TypeId, TypeNames>,
    records: IndexVec<RecordId, RecordNames>,
    /// The methods that start and extend each type of stream.
    streams: BTreeMap<TypeId, [String; 2]>,
}

enum TypeNames {
    /// An associated type.
    OfUser(String),
    /// One literal, which says nothing but that it is there.
    Unit,
    /// What the built-in scanner gives.
    Scanned(String),
    /// An enum, with its variants.
    Choice(String, Vec<String>),
}

struct RecordNames {
    method: Option<String>,
    lists: BTreeMap<FieldId, ListNames>,
}

/// The associated type of a list, and its two methods.
struct ListNames {
    list: String,
    start: String,
    push: String,
}

impl<'p> Emitter<'p> {
    /// The words of `imported` would hide an enum of their name.
    fn new(plan: &'p Plan, imported: &str) -> Self {
        let mut module = Scope::new(&format!("{RESERVED_TYPES} {DEFINED} {imported}"));
        let (mut associated, mut methods) = (Scope::new(""), Scope::new("abandon"));
        let types = plan.types.iter().map(|it| match (&it.scanned, it.literals.len()) {
            (Some(Scanned::Stored(reading)), _) => {
                TypeNames::Scanned(format!("[u8; {}]", slot_size(reading)))
            }
            (Some(Scanned::Decoded(reading)), _) => TypeNames::Scanned(owned_type(reading)),
            (_, 0) => TypeNames::OfUser(associated.camel(&it.name)),
            (_, 1) => TypeNames::Unit,
            _ => {
                let mut variants = Scope::new("");
                TypeNames::Choice(
                    module.camel(&it.name),
                    it.literals.iter().map(|it| variants.camel(it)).collect(),
                )
            }
        });
        let types = types.collect();
        // Labels have the first choice of names.
        let named = plan.records.iter().map(|record| {
            let method = record.method.as_ref().map(|method| methods.snake(&method.name));
            RecordNames { method, lists: BTreeMap::new() }
        });
        let mut records: IndexVec<RecordId, _> = named.collect();
        for (names, record) in records.iter_mut().zip(&plan.records) {
            let Some(method) = &names.method else { continue };
            for (id, field) in
                record.fields.iter_enumerated().filter(|(_, it)| it.count == Count::List)
            {
                let name = format!("{} {}", method.trim_start_matches("r#"), field.name);
                let [start, push] =
                    ["start", "push"].map(|verb| methods.snake(&format!("{verb} {name}")));
                names.lists.insert(id, ListNames { list: associated.camel(&name), start, push });
            }
        }
        let streams =
            plan.types.iter_enumerated().filter(|(_, it)| it.scanned == Some(Scanned::Stream));
        let streams = streams.map(|(id, it)| {
            (id, ["start", "push"].map(|verb| methods.snake(&format!("{verb} {}", it.name))))
        });
        Self { plan, types, records, streams: streams.collect() }
    }

    /// A type, where `owner` is `Self` or the parameter that implements `Actions`.
    fn type_name(&self, id: TypeId, owner: &str) -> String {
        match &self.types[id] {
            TypeNames::OfUser(name) => format!("{owner}::{name}"),
            TypeNames::Unit => "()".into(),
            TypeNames::Choice(name, _) | TypeNames::Scanned(name) => name.clone(),
        }
    }

    /// Whether `Message` needs the parameter that implements `Actions`. Rust refuses an unused one.
    fn is_message_generic(&self) -> bool {
        self.plan.outputs.iter().any(|&id| matches!(self.types[id], TypeNames::OfUser(_)))
    }

    /// The variants of `Message`, with their types.
    fn message_variants(&self) -> impl Iterator<Item = (TypeId, String)> {
        let mut scope = Scope::new("");
        self.plan.outputs.iter().map(move |&id| (id, scope.camel(&self.plan.types[id].name)))
    }

    /// What a field holds once it has been captured: a list, or its one item.
    fn held_type(&self, record: RecordId, field: FieldId, owner: &str) -> String {
        match self.records[record].lists.get(&field) {
            Some(names) => format!("{owner}::{}", names.list),
            None => self.type_name(self.plan.records[record].fields[field].item, owner),
        }
    }
}
