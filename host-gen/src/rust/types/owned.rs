//! `into_owned`, which gives a type's `'static` twin.

use super::names::named_variants;
use super::{Emitter, Traits, block};
use crate::grammar::Reading;
use crate::values::{Body, Contents, DefinitionId, RecordId, Type};

impl Emitter<'_> {
    pub(super) fn owning_method(&self, id: DefinitionId) -> String {
        // Every type has the method, so that callers survive the grammar losing its last text.
        if !self.traits[id].borrows {
            let method = block("pub fn into_owned(self) -> Self", ["self".into()]);
            return format!("/// The value itself, which borrows nothing.\n{method}\n");
        }
        let twin = &self.names[id].owned;
        let arms = match &self.values.definitions[id].body {
            Body::Struct(record) => vec![self.owning_arm("Self", twin, *record)],
            Body::Enum(variants) => {
                let arms = named_variants(variants).map(|(variant, identifier)| {
                    let [from, to] = ["Self", twin].map(|it| format!("{it}::{}", identifier.code));
                    match &variant.contents {
                        Contents::Nothing => format!("{from} => {to},"),
                        Contents::Fields(record) => self.owning_arm(&from, &to, *record),
                        Contents::Value(value) => {
                            format!("{from}(value) => {to}({}),", self.own(value, "value"))
                        }
                    }
                });
                arms.collect()
            }
        };
        let method =
            block(&format!("pub fn into_owned(self) -> {twin}"), [block("match self", arms)]);
        format!("/// Copies the text and bytes, so that the value outlives the parser.\n{method}\n")
    }

    fn owning_arm(&self, from: &str, to: &str, record: RecordId) -> String {
        // Fields are bound by position: a capture may be named like a constant, such as `None`.
        let (bindings, values): (Vec<_>, Vec<_>) = (self.named_fields(record).enumerate())
            .map(|(position, (field, identifier))| {
                let (name, binding) = (identifier.code, format!("field{position}"));
                let value = self.own(&field.value, &binding);
                let pattern = if name == binding { binding } else { format!("{name}: {binding}") };
                (pattern, format!("{name}: {value},"))
            })
            .unzip();
        format!("{from} {{ {} }} => {},", bindings.join(", "), block(to, values))
    }

    /// An expression that gives the twin of `variable`.
    fn own(&self, value: &Type, variable: &str) -> String {
        let closure = |inner| format!("|value| {}", self.own(inner, "value"));
        match value {
            _ if !Traits::of(value, &self.traits).borrows => variable.into(),
            Type::Read(Reading::Text(_)) => format!("gramlet::value::owned::text({variable})"),
            Type::Read(_) => format!("gramlet::value::owned::bytes({variable})"),
            Type::Option(contents) => format!("{variable}.map({})", closure(contents)),
            Type::List(element, _) => {
                format!("gramlet::value::owned::list({variable}, {})", closure(element))
            }
            _ => format!("{variable}.into_owned()"),
        }
    }
}
