//! The code that reads a message through a `gramlet::value::Source`.

use super::names::named_variants;
use super::{ALLOW, Emitter, Flavour, block};
use crate::grammar::Reading;
use crate::values::{Body, Contents, DefinitionId, Field, RecordId, Type};

pub(super) const PARAMETER: &str = "source: impl gramlet::value::Source<'a>";

// All of it is inlined: only the caller knows the memory's size, which removes the bounds checks,
// and only there can the application's `match` fuse with the one on the tag.
pub(super) const INLINE: &str = "#[inline(always)]\n";

/// An expression that gives the source of one field of `source`.
pub(super) fn field_source(position: usize, field: &Field) -> String {
    format!("source.field({position}, {})?", field.offset)
}

impl Emitter<'_> {
    pub(super) fn reading_function(&self) -> String {
        let message = &self.values.message;
        let rust_type = self.rust_type(message, Flavour::Borrowed);
        let unused = if *message == Type::Unit { "_" } else { "" };
        let head = format!("fn read_message<'a>({unused}{PARAMETER}) -> Option<{rust_type}>");
        format!("{ALLOW}{INLINE}{}\n", block(&head, [self.read(message, "source")]))
    }

    pub(super) fn reading_method(&self, id: DefinitionId) -> String {
        let body = match &self.values.definitions[id].body {
            Body::Struct(record) => format!("Some({})", self.read_fields("Self", *record)),
            Body::Enum(variants) => {
                let arms = named_variants(variants).enumerate();
                let arms = arms.map(|(tag, (variant, identifier))| {
                    let path = format!("Self::{}", identifier.code);
                    let (binding, value) = match &variant.contents {
                        Contents::Nothing => ("_", path),
                        Contents::Fields(record) => ("source", self.read_fields(&path, *record)),
                        Contents::Value(value) => {
                            ("source", format!("{path}({}?)", self.read(value, "source")))
                        }
                    };
                    format!("({tag}, {binding}) => {value},")
                });
                let head = format!("match source.variant({})?", variants.len());
                format!("Some({})", block(&head, arms.chain(["_ => return None,".into()])))
            }
        };
        let generics = if self.traits[id].borrows { "" } else { "<'a>" };
        let head = format!("fn from_source{generics}({PARAMETER}) -> Option<Self>");
        format!("{INLINE}{}\n", block(&head, [body]))
    }

    fn read_fields(&self, path: &str, record: RecordId) -> String {
        let fields =
            self.named_fields(record).enumerate().map(|(position, (field, identifier))| {
                format!(
                    "{}: {}?,",
                    identifier.code,
                    self.read(&field.value, &field_source(position, field))
                )
            });
        block(path, fields)
    }

    /// An expression that gives an `Option` of the value.
    pub(super) fn read(&self, value: &Type, source: &str) -> String {
        match value {
            Type::Unit => "Some(())".into(),
            Type::Bool => format!("{source}.flag()"),
            Type::Read(Reading::Integer(..) | Reading::Float(..)) => format!("{source}.number()"),
            Type::Read(Reading::Text(max)) => format!("{source}.text({})", max.unwrap_or(0)),
            Type::Read(Reading::Bytes(max)) => format!("{source}.bytes({})", max.unwrap_or(0)),
            Type::Option(contents) => {
                format!("{source}.optional(|source| {})", self.read(contents, "source"))
            }
            Type::List(element, _) => {
                let stride = element.stride();
                format!("{source}.list({stride}, |source| {})", self.read(element, "source"))
            }
            Type::Defined(id, _) => format!("{}::from_source({source})", self.names[*id].borrowed),
        }
    }
}
