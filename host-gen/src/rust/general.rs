//! The module of a GLL or Earley parser.

use super::tokens::{entry_enum, kind_enum, rule_enum, token_variants};
use super::types::ALLOW;
use crate::general::Compiled;
use gramlet::general::Tables;

/// Writes `Token`, `Rule`, `Entry` and `TABLES`.
pub fn emit(compiled: &Compiled, name: &str) -> String {
    let tables = Tables::load(&compiled.blob).expect("the generator writes a valid blob");
    let file = format!("{name}.tables");
    let tokens = kind_enum("Token", &token_variants(&compiled.tokens, |_| None));
    let (rules, _) = rule_enum(tables.rules().map(|(_, name)| name));
    let entries = entry_enum(&compiled.entry_names);
    format!(
        "{tokens}
{rules}
impl From<Rule> for gramlet::tokens::RuleId {{
    fn from(rule: Rule) -> Self {{
        Self(rule as u16)
    }}
}}

{entries}
/// The grammar's blob, for `gramlet::general::Tables::load`.
{ALLOW}pub const TABLES: &[u8] = include_bytes!({file:?});
"
    )
}
