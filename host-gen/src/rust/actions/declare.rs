//! What the user sees: the trait, the enums of literals, and the tokens.

use super::{Emitter, ListNames, TokenVariant, TypeNames};
use crate::actions::{Count, RecordId};
use crate::rust::member_comment;
use crate::rust::scope::Scope;
use crate::rust::tokens::PLAIN_TOKEN;
use crate::rust::types::ALLOW;

impl Emitter<'_> {
    /// The trait, with `further` members at its end.
    pub(super) fn actions(&self, further: &str) -> String {
        let types = self.types.iter().zip(&self.plan.types).filter_map(|(names, it)| {
            let TypeNames::OfUser(name) = names else { return None };
            Some(format!(
                "{}    type {name};\n",
                member_comment(&format!("The value of {}.", it.name))
            ))
        });
        let methods = self.records.indices().filter_map(|id| self.methods(id));
        let members: String = types.chain(methods).collect();
        format!(
            "/// Builds values. A method runs once its alternative is complete, which under LL and LR\n\
             /// may be before an error shows later in the message.\n\
             {ALLOW}pub trait Actions {{\n{members}{further}}}\n"
        )
    }

    /// The method of a record, and those of its lists.
    fn methods(&self, id: RecordId) -> Option<String> {
        let (record, names) = (&self.plan.records[id], &self.records[id]);
        let (method, name) = record.method.as_ref().zip(names.method.as_ref())?;
        let mut scope = Scope::new("");
        let parameters = record.fields.iter_enumerated().map(|(field_id, field)| {
            let held = self.held_type(id, field_id, "Self");
            let parameter = match (field.count, &self.types[field.item]) {
                (Count::Optional, TypeNames::Unit) => "bool".into(),
                (Count::Optional, _) => format!("Option<{held}>"),
                (Count::One | Count::List, _) => held,
            };
            format!(", {}: {parameter}", scope.snake(&field.name))
        });
        let parameters: String = parameters.collect();
        let comment = match method.documentation.trim() {
            "" => member_comment(&format!("Makes the value of {}.", method.name)),
            text => member_comment(text),
        };
        let result = self.type_name(record.result, "Self");
        let mut code = format!("\n{comment}    fn {name}(&mut self{parameters}) -> {result};\n");
        for (&field, ListNames { list, start, push }) in &names.lists {
            let field = &record.fields[field];
            let comment =
                member_comment(&format!("The list of {} in {}.", field.name, method.name));
            let item = self.type_name(field.item, "Self");
            code += &format!(
                "{comment}    type {list};
    /// Makes that list, empty.
    fn {start}(&mut self) -> Self::{list};
    /// Adds to the end of that list.
    fn {push}(&mut self, list: &mut Self::{list}, item: {item});\n"
            );
        }
        Some(code)
    }

    pub(super) fn choices(&self) -> String {
        let choices = self.types.iter().zip(&self.plan.types).filter_map(|(names, it)| {
            let TypeNames::Choice(name, variants) = names else { return None };
            let variants = variants.iter().zip(&it.literals).map(|(variant, literal)| {
                format!("{}    {variant},\n", member_comment(&format!("{literal:?}")))
            });
            let variants: String = variants.collect();
            Some(format!(
                "\n/// A choice of literals.\n\
                 {ALLOW}#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum {name} {{\n{variants}}}\n"
            ))
        });
        choices.collect()
    }

    /// Entry rules of different types share an enum.
    pub(super) fn message(&self) -> String {
        if self.plan.outputs.len() < 2 {
            return String::new();
        }
        let variants = self.message_variants().map(|(id, name)| {
            let comment = member_comment(&format!("The value of {}.", self.plan.types[id].name));
            format!("{comment}    {name}({}),\n", self.type_name(id, "A"))
        });
        let variants: String = variants.collect();
        let generics = if self.is_message_generic() { "<A: Actions>" } else { "" };
        format!(
            "\n/// The value of a message.\n{ALLOW}pub enum Message{generics} {{\n{variants}}}\n"
        )
    }

    /// With no values among the tokens, `Token` would have no use for its parameter.
    pub(super) fn token(&self, tokens: &[TokenVariant]) -> String {
        if tokens.iter().all(|token| token.value.is_none()) {
            return format!("\n{PLAIN_TOKEN}");
        }
        let variants = tokens.iter().map(|TokenVariant { name, comment, value }| match value {
            Some(value) => format!("{comment}    {name}({}),\n", self.type_name(*value, "A")),
            None => format!("{comment}    {name},\n"),
        });
        let kinds = tokens.iter().map(|TokenVariant { name, .. }| {
            format!("            Self::{name} {{ .. }} => TokenKind::{name},\n")
        });
        let (variants, kinds): (String, String) = (variants.collect(), kinds.collect());
        format!(
            "
/// What the scanner pushes: a token, with its value if the grammar uses that.
{ALLOW}pub enum Token<A: Actions> {{
{variants}}}

{ALLOW}impl<A: Actions> Token<A> {{
    /// The token without its value.
    pub fn kind(&self) -> TokenKind {{
        match self {{
{kinds}        }}
    }}
}}
"
        )
    }
}
