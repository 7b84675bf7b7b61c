//! The declarations of structs and enums.

use super::comment::{comment, promise};
use super::names::{Identifier, named_variants};
use super::{ALLOW, Emitter, Flavour, block};
use crate::values::{Body, Contents, DefinitionId, Origin, RecordId, Variant};

impl Emitter<'_> {
    pub(super) fn declaration(&self, id: DefinitionId, flavour: Flavour) -> String {
        let definition = &self.values.definitions[id];
        let name = self.defined_type(id, flavour);
        let item = match &definition.body {
            Body::Struct(record) => {
                block(&format!("pub struct {name}"), self.fields(*record, "pub ", flavour))
            }
            Body::Enum(variants) => {
                let variants =
                    named_variants(variants).map(|(it, name)| self.variant(it, &name, flavour));
                block(&format!("pub enum {name}"), variants)
            }
        };
        let summary = match &definition.origin {
            Origin::Entries => "A message of one of the entry rules.".into(),
            Origin::Rule(rule) => format!("The value of the rule `{rule}`."),
            Origin::Capture(capture) => format!("The value of the capture `{capture}`."),
        };
        let documentation = match flavour {
            Flavour::Borrowed => comment(&definition.documentation, &summary),
            Flavour::Owned => {
                format!("/// [`{}`], owning its text and bytes.\n", self.names[id].borrowed)
            }
        };
        format!("{documentation}{}{ALLOW}{item}\n", self.derives(id, flavour))
    }

    fn derives(&self, id: DefinitionId, flavour: Flavour) -> String {
        let traits = self.traits[id];
        let copy = if flavour == Flavour::Borrowed && !traits.has_list { " Copy," } else { "" };
        let eq = if traits.has_float { "" } else { ", Eq" };
        let mut derives = format!("#[derive(Clone,{copy} Debug, PartialEq{eq})]\n");
        if self.serde {
            derives +=
                "#[derive(gramlet::serde::Serialize)]\n#[serde(crate = \"gramlet::serde\")]\n";
        }
        if self.defmt {
            derives += "#[derive(gramlet::defmt::Format)]\n#[defmt(crate = gramlet::defmt)]\n";
        }
        derives
    }

    fn variant(&self, variant: &Variant, identifier: &Identifier, flavour: Flavour) -> String {
        let name = &identifier.code;
        let item = match &variant.contents {
            Contents::Nothing => name.clone(),
            Contents::Fields(record) => block(name, self.fields(*record, "", flavour)),
            Contents::Value(value) => format!("{name}({})", self.rust_type(value, flavour)),
        };
        let summary = format!("The alternative `{}`.", variant.name);
        format!("{}{}{item},", comment(&variant.documentation, &summary), self.rename(identifier))
    }

    fn fields(&self, record: RecordId, visibility: &str, flavour: Flavour) -> Vec<String> {
        let fields = self.named_fields(record).map(|(field, identifier)| {
            let (promise, rename) = (promise(&field.name, &field.value), self.rename(&identifier));
            let rust_type = self.rust_type(&field.value, flavour);
            format!("/// {promise}\n{rename}{visibility}{}: {rust_type},", identifier.code)
        });
        fields.collect()
    }

    /// Keeps the JSON the same as an untyped value's.
    fn rename(&self, identifier: &Identifier) -> String {
        match &identifier.renamed_from {
            Some(name) if self.serde => format!("#[serde(rename = \"{name}\")]\n"),
            _ => String::new(),
        }
    }
}
