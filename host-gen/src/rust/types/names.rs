//! Rust identifiers that neither are keywords nor clash.

use super::Traits;
use crate::values::{DefinitionId, Values, Variant};
use index_vec::IndexVec;
use std::collections::BTreeSet;

/// What the parser's module defines, and what generated code needs of the prelude.
pub const RESERVED_TYPES: &str = "Definition Entry Error LoadedParser Parser TABLES Self AsMut AsRef Clone Copy \
    Default Drop Eq Err Fn FnMut FnOnce From Into IntoIterator Iterator None Ok Option Ord \
    PartialEq PartialOrd Result Send Sized Some Sync TryFrom TryInto";

/// Keywords that `r#` turns into identifiers.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// Keywords that it does not.
const STRICT_KEYWORDS: &str = "_ crate self Self super";

/// A definition's name, and its `'static` twin's, which is the same if it borrows nothing.
#[derive(Clone, Default)]
pub(super) struct TypeNames {
    pub borrowed: String,
    pub owned: String,
}

/// The order in which definitions claim their names: rules have the first choice, and then captures.
pub fn naming_order(values: &Values) -> Vec<DefinitionId> {
    let mut order: Vec<_> = values.definitions.indices().collect();
    order.sort_by_key(|&id| &values.definitions[id].origin);
    order
}

/// Names each definition, and then each twin.
pub(super) fn type_names(
    values: &Values,
    traits: &IndexVec<DefinitionId, Traits>,
) -> IndexVec<DefinitionId, TypeNames> {
    let mut taken: BTreeSet<String> = RESERVED_TYPES.split(' ').map(String::from).collect();
    let mut claim = |wanted: &str| {
        let mut name = wanted.to_owned();
        let mut numbers = std::iter::once(String::new()).chain((2..).map(|it: u32| it.to_string()));
        while !taken.insert(name.clone()) {
            name = format!("{wanted}Value{}", numbers.next().unwrap_or_default());
        }
        name
    };
    let order = naming_order(values);
    let mut names = index_vec::index_vec![TypeNames::default(); order.len()];
    for &id in &order {
        names[id].borrowed = claim(&values.definitions[id].name);
    }
    for id in order {
        let name = &names[id].borrowed;
        names[id].owned =
            if traits[id].borrows { claim(&format!("Owned{name}")) } else { name.clone() };
    }
    names
}

/// A field or a variant in Rust.
pub struct Identifier {
    pub code: String,
    /// The grammar's name for it, if serde would make another of `code`.
    pub renamed_from: Option<String>,
}

/// Identifiers for the fields of one record, or the variants of one enum.
pub fn identifiers<'n>(names: impl Iterator<Item = &'n str> + Clone) -> Vec<Identifier> {
    let is_among = |words: &str, name: &str| words.split(' ').any(|word| word == name);
    let identifier = |name: &str| {
        if is_among(KEYWORDS, name) {
            return Identifier { code: format!("r#{name}"), renamed_from: None };
        }
        if !is_among(STRICT_KEYWORDS, name) {
            return Identifier { code: name.into(), renamed_from: None };
        }
        let mut code = format!("{name}_");
        while names.clone().any(|other| other == code) {
            code.push('_');
        }
        Identifier { code, renamed_from: Some(name.into()) }
    };
    names.clone().map(identifier).collect()
}

pub(super) fn named_variants(variants: &[Variant]) -> impl Iterator<Item = (&Variant, Identifier)> {
    variants.iter().zip(identifiers(variants.iter().map(|variant| &*variant.name)))
}
