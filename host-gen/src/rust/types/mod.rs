//! The message's types, and the code that reads them out of the parser's memory.

mod comment;
mod declare;
mod foreign;
mod lists;
mod names;
mod owned;
mod reader;
#[cfg(test)]
mod tests;

use crate::grammar::Reading;
use crate::values::{Body, Contents, DefinitionId, Field, RecordId, Type, Values};
pub(super) use comment::comment;
pub(crate) use comment::{is_unprintable, limits};
pub(crate) use foreign::{foreign_twins, tag_bits};
use index_vec::IndexVec;
pub(crate) use names::naming_order;
use names::{Identifier, TypeNames};
pub(super) use names::{RESERVED_TYPES, identifiers};

/// The author chose the names and the sizes, and need not use every part.
pub(super) const ALLOW: &str =
    "#[allow(dead_code, nonstandard_style, clippy::all, clippy::pedantic)]\n";

/// Rust source for a grammar's values.
#[derive(Clone, Debug)]
pub struct Emitted {
    /// The types, and a private
    /// `fn read_message<'a>(source: impl gramlet::value::Source<'a>) -> Option<MESSAGE_TYPE>`.
    pub code: String,
    /// The message's type, such as `Command<'a>` or `u8`.
    pub message_type: String,
    /// Methods of the `Definition` that replace its defaults.
    pub methods: String,
}

/// Writes the types, deriving `serde::Serialize` and `defmt::Format` if asked to.
pub fn emit(values: &Values, serde: bool, defmt: bool) -> Emitted {
    let emitter = Emitter::new(values, serde, defmt);
    let mut items = Vec::new();
    // The message comes first, and then what it holds.
    for id in values.definitions.indices().rev() {
        items.push(emitter.declaration(id, Flavour::Borrowed));
        if emitter.traits[id].borrows {
            items.push(emitter.declaration(id, Flavour::Owned));
        }
        let methods = [emitter.owning_method(id), emitter.reading_method(id)].join("\n");
        let generics = if emitter.traits[id].borrows { "<'a>" } else { "" };
        let name = &emitter.names[id].borrowed;
        items.push(format!("{ALLOW}impl{generics} {name}{generics} {{\n{}}}\n", indent(&methods)));
    }
    items.push(emitter.reading_function());
    let message_type = emitter.rust_type(&values.message, Flavour::Borrowed);
    let methods = emitter.filling_methods().unwrap_or_default();
    Emitted { code: items.join("\n"), message_type, methods }
}

struct Emitter<'v> {
    values: &'v Values,
    serde: bool,
    defmt: bool,
    traits: IndexVec<DefinitionId, Traits>,
    names: IndexVec<DefinitionId, TypeNames>,
}

/// Whether text and bytes are borrowed from the parser, or held in heapless types.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flavour {
    Borrowed,
    Owned,
}

/// What a type holds at any depth, which decides what it can derive.
#[derive(Clone, Copy, Default)]
struct Traits {
    borrows: bool,
    has_list: bool,
    has_float: bool,
}

impl Traits {
    fn of(value: &Type, known: &IndexVec<DefinitionId, Self>) -> Self {
        let plain = Self::default();
        match value {
            Type::Unit | Type::Bool | Type::Read(Reading::Integer(..)) => plain,
            Type::Read(Reading::Float(..)) => Self { has_float: true, ..plain },
            Type::Read(Reading::Text(_) | Reading::Bytes(_)) => Self { borrows: true, ..plain },
            Type::Option(contents) => Self::of(contents, known),
            Type::List(element, _) => Self { has_list: true, ..Self::of(element, known) },
            Type::Defined(id, _) => known[*id],
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            borrows: self.borrows || other.borrows,
            has_list: self.has_list || other.has_list,
            has_float: self.has_float || other.has_float,
        }
    }
}

impl<'v> Emitter<'v> {
    fn new(values: &'v Values, serde: bool, defmt: bool) -> Self {
        let fields = |id: RecordId| values.records[id].fields.iter().map(|it| &it.value).collect();
        let mut traits = IndexVec::new();
        for definition in &values.definitions {
            let held: Vec<&Type> = match &definition.body {
                Body::Struct(record) => fields(*record),
                Body::Enum(variants) => (variants.iter())
                    .flat_map(|variant| match &variant.contents {
                        Contents::Nothing => Vec::new(),
                        Contents::Fields(record) => fields(*record),
                        Contents::Value(value) => vec![value],
                    })
                    .collect(),
            };
            let held = held.into_iter().map(|value| Traits::of(value, &traits));
            traits.push(held.fold(Traits::default(), Traits::with));
        }
        Self { values, serde, defmt, names: names::type_names(values, &traits), traits }
    }

    fn named_fields(&self, record: RecordId) -> impl Iterator<Item = (&'v Field, Identifier)> {
        let fields = &self.values.records[record].fields;
        fields.iter().zip(identifiers(fields.iter().map(|field| &*field.name)))
    }

    fn rust_type(&self, value: &Type, flavour: Flavour) -> String {
        let is_owned = flavour == Flavour::Owned;
        match value {
            Type::Unit => "()".into(),
            Type::Bool => "bool".into(),
            Type::Read(Reading::Text(_)) if !is_owned => "&'a str".into(),
            Type::Read(Reading::Bytes(_)) if !is_owned => "&'a [u8]".into(),
            Type::Read(reading) => owned_type(reading),
            Type::Option(contents) => format!("Option<{}>", self.rust_type(contents, flavour)),
            Type::List(element, capacity) => {
                format!("gramlet::heapless::Vec<{}, {capacity}>", self.rust_type(element, flavour))
            }
            Type::Defined(id, _) => self.defined_type(*id, flavour),
        }
    }

    fn defined_type(&self, id: DefinitionId, flavour: Flavour) -> String {
        let TypeNames { borrowed, owned } = &self.names[id];
        match flavour {
            Flavour::Borrowed if self.traits[id].borrows => format!("{borrowed}<'a>"),
            _ => owned.clone(),
        }
    }
}

/// The type of a reader's value that borrows nothing.
pub(super) fn owned_type(reading: &Reading) -> String {
    match reading {
        Reading::Integer(scalar, _) | Reading::Float(scalar, _) => {
            format!("{scalar:?}").to_lowercase()
        }
        Reading::Text(max) => format!("gramlet::heapless::String<{}>", max.unwrap_or(0)),
        Reading::Bytes(max) => format!("gramlet::heapless::Vec<u8, {}>", max.unwrap_or(0)),
    }
}

fn indent(code: &str) -> String {
    let margin = |line: &str| if line.is_empty() { "" } else { "    " };
    code.lines().flat_map(|line| [margin(line), line, "\n"]).collect()
}

/// `head { lines }`, with the lines indented and no line end after the brace.
fn block(head: &str, lines: impl IntoIterator<Item = String>) -> String {
    format!("{head} {{\n{}}}", lines.into_iter().map(|line| indent(&line)).collect::<String>())
}
