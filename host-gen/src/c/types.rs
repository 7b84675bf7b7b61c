//! The message's types in C. `rust::types::foreign` and `library/export.rs` lay them out alike.

use super::comment::comment;
use super::names::{Scope, snake_case};
use crate::grammar::{Reading, Scalar};
use crate::rust::types::{limits, naming_order, tag_bits};
use crate::values::{Body, Contents, DefinitionId, RecordId, Type, Values, Variant};
use index_vec::IndexVec;

pub struct Declarations<'v> {
    values: &'v Values,
    names: IndexVec<DefinitionId, String>,
    /// A member starts from the file's scope, as in C++ it would hide a type of its name.
    scope: Scope,
}

impl<'v> Declarations<'v> {
    pub fn new(values: &'v Values, prefix: &str, mut scope: Scope) -> Self {
        let order = naming_order(values);
        let wanted =
            |&id: &DefinitionId| format!("{prefix}_{}", snake_case(&values.definitions[id].name));
        let mut names = index_vec::index_vec![String::new(); order.len()];
        for (&id, name) in order.iter().zip(scope.claim(order.iter().map(wanted))) {
            names[id] = name;
        }
        Self { values, names, scope }
    }

    /// Every struct and enum, each after those that it holds.
    pub fn definitions(&self) -> String {
        let (mut scope, mut code) = (self.scope.clone(), String::new());
        for (definition, name) in self.values.definitions.iter().zip(&self.names) {
            let documentation = comment(&definition.documentation);
            let structure =
                |members: &str| format!("typedef struct {name} {} {name};", braces(members));
            code += &match &definition.body {
                Body::Struct(record) => {
                    format!("{documentation}{}\n\n", structure(&self.fields(*record)))
                }
                Body::Enum(variants) => {
                    let labels = variants.iter().map(|it| (&*it.name, &*it.documentation));
                    let tags = constants(&mut scope, name, labels);
                    let bits = tag_bits(variants);
                    let item = match self.alternatives(variants) {
                        none if none.is_empty() => format!("typedef uint{bits}_t {name};"),
                        some => {
                            structure(&format!("uint{bits}_t tag;\nunion {} as;", braces(&some)))
                        }
                    };
                    format!("{documentation}{item}\n{tags}\n\n")
                }
            };
        }
        code
    }

    /// The member of a result that holds the message.
    pub fn message(&self) -> String {
        indent(&self.member(&self.values.message, "message"))
    }

    /// The members of an enum's union.
    fn alternatives(&self, variants: &[Variant]) -> String {
        let names = self.scope.clone().claim(variants.iter().map(|it| snake_case(&it.name)));
        let members = variants.iter().zip(names).map(|(variant, name)| match &variant.contents {
            Contents::Nothing => String::new(),
            Contents::Fields(record) => {
                format!("struct {} {name};\n", braces(&self.fields(*record)))
            }
            Contents::Value(value) => self.member(value, &name),
        });
        members.collect()
    }

    fn fields(&self, record: RecordId) -> String {
        let fields = &self.values.records[record].fields;
        let names = self.scope.clone().claim(fields.iter().map(|it| snake_case(&it.name)));
        fields.iter().zip(names).map(|(field, name)| self.member(&field.value, &name)).collect()
    }

    /// A member, under a comment with its limits.
    fn member(&self, value: &Type, name: &str) -> String {
        let promise = match value {
            Type::Unit => "always 0".to_owned(),
            _ => limits(value).replace('`', ""),
        };
        format!("{}{}\n", comment(promise.trim_start_matches(',')), self.declare(value, name))
    }

    fn declare(&self, value: &Type, name: &str) -> String {
        let c_type = match value {
            Type::Unit => "uint8_t",
            Type::Bool => "bool",
            Type::Read(Reading::Integer(scalar, _) | Reading::Float(scalar, _)) => number(*scalar),
            Type::Read(Reading::Text(_)) => "gramlet_text",
            Type::Read(Reading::Bytes(_)) => "gramlet_bytes",
            Type::Option(contents) => {
                &format!("struct {{ bool is_present; {} }}", self.declare(contents, "value"))
            }
            Type::List(element, capacity) => {
                let items = self.declare(element, &format!("items[{capacity}]"));
                &format!("struct {{ uint16_t length; {items} }}")
            }
            Type::Defined(id, _) => &self.names[*id],
        };
        format!("{c_type} {name};")
    }
}

/// A nameless enum with a constant for each name and its documentation, numbered from 0.
pub fn constants<'l>(
    scope: &mut Scope,
    owner: &str,
    labels: impl Iterator<Item = (&'l str, &'l str)> + Clone,
) -> String {
    let owner = owner.trim_end_matches('_');
    let wanted = labels.clone().map(|(name, _)| format!("{owner}_{}", snake_case(name)));
    let names = scope.claim(wanted.map(|name| name.to_uppercase()));
    let lines = labels.zip(names).map(|((_, text), name)| format!("{}{name},\n", comment(text)));
    format!("enum {};", braces(&String::from_iter(lines)))
}

fn number(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::U8 => "uint8_t",
        Scalar::U16 => "uint16_t",
        Scalar::U32 => "uint32_t",
        Scalar::U64 => "uint64_t",
        Scalar::I8 => "int8_t",
        Scalar::I16 => "int16_t",
        Scalar::I32 => "int32_t",
        Scalar::I64 => "int64_t",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
    }
}

fn braces(lines: &str) -> String {
    format!("{{\n{}}}", indent(lines))
}

fn indent(lines: &str) -> String {
    lines.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}
