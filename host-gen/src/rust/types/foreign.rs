//! Twins of the message's types that C can read, for the library behind a C header.

use super::names::named_variants;
use super::{ALLOW, Emitter, Flavour, block, owned_type};
use crate::grammar::Reading;
use crate::values::{Body, Contents, DefinitionId, RecordId, Type, Values, Variant};
use gramlet::value::tag_width;

/// Writes each twin and its `Export`, and `Message`, which is the twin of the whole message.
pub fn foreign_twins(values: &Values) -> String {
    let emitter = Emitter::new(values, false, false);
    let twins: String = values.definitions.indices().map(|id| emitter.twin(id) + "\n").collect();
    format!("{twins}{ALLOW}pub type Message = {};\n", twin_type(&values.message))
}

/// The width of an enum's tag, on which the twin and the header must agree.
pub fn tag_bits(variants: &[Variant]) -> usize {
    8 * tag_width(variants.len().try_into().unwrap_or(u16::MAX))
}

fn twin_type(value: &Type) -> String {
    match value {
        Type::Unit => "u8".into(),
        Type::Bool => "bool".into(),
        Type::Read(Reading::Text(_) | Reading::Bytes(_)) => "crate::export::Slice".into(),
        Type::Read(number) => owned_type(number),
        Type::Option(contents) => format!("crate::export::Optional<{}>", twin_type(contents)),
        Type::List(element, capacity) => {
            format!("crate::export::List<{}, {capacity}>", twin_type(element))
        }
        Type::Defined(id, _) => twin_name(*id),
    }
}

fn twin_name(id: DefinitionId) -> String {
    format!("Twin{}", id.index())
}

/// What a struct or a variant holds: as the twin declares it, as a pattern, and as arguments.
#[derive(Default)]
struct Members {
    types: String,
    pattern: String,
    exports: String,
}

impl Emitter<'_> {
    fn twin(&self, id: DefinitionId) -> String {
        let name = twin_name(id);
        let (declaration, arms) = match &self.values.definitions[id].body {
            Body::Struct(record) => {
                let Members { types, pattern, exports } = self.members(*record);
                let arm = format!("Self{pattern} => {name}{exports},");
                (format!("#[repr(C)]\npub struct {name}{types};"), vec![arm])
            }
            Body::Enum(variants) => self.enum_twin(&name, variants),
        };
        let method = block(&format!("fn export(&self) -> {name}"), [block("match self", arms)]);
        let original = self.defined_type(id, Flavour::Borrowed);
        let head = format!("impl<'a> crate::export::Export for crate::parser::{original}");
        let export = block(&head, [format!("type Twin = {name};"), method]);
        format!("{ALLOW}{declaration}\n\n{ALLOW}{export}\n")
    }

    /// Rust lays out such an enum as C does a struct of a tag and a union.
    fn enum_twin(&self, name: &str, variants: &[Variant]) -> (String, Vec<String>) {
        let (mut declared, mut arms) = (Vec::new(), Vec::new());
        for (tag, (variant, identifier)) in named_variants(variants).enumerate() {
            let Members { types, pattern, exports } = match &variant.contents {
                Contents::Nothing => Members::default(),
                Contents::Fields(record) => self.members(*record),
                Contents::Value(value) => Members {
                    types: format!("({})", twin_type(value)),
                    pattern: "(value)".into(),
                    exports: "(value.export())".into(),
                },
            };
            declared.push(format!("Variant{tag}{types},"));
            arms.push(format!(
                "Self::{}{pattern} => {name}::Variant{tag}{exports},",
                identifier.code
            ));
        }
        let is_plain = variants.iter().all(|it| matches!(it.contents, Contents::Nothing));
        let union = if is_plain { "" } else { "C, " };
        let item = block(&format!("pub enum {name}"), declared);
        (format!("#[repr({union}u{})]\n{item}", tag_bits(variants)), arms)
    }

    fn members(&self, record: RecordId) -> Members {
        let mut members = Members::default();
        for (position, (field, identifier)) in self.named_fields(record).enumerate() {
            members.types += &format!("{}, ", twin_type(&field.value));
            members.pattern += &format!("{}: member{position}, ", identifier.code);
            members.exports += &format!("member{position}.export(), ");
        }
        Members {
            types: format!("({})", members.types),
            pattern: format!(" {{ {}}}", members.pattern),
            exports: format!("({})", members.exports),
        }
    }
}
