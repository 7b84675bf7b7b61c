//! The module of a GLL or Earley parser.

use super::actions::{self, TokenVariant};
use super::tokens::{PLAIN_TOKEN, entry_enum, kind_enum, rule_enum, token_variants};
use super::types::ALLOW;
use crate::actions::Plan;
use crate::general::{Compiled, Mark};
use crate::grammar::Token;
use crate::productions::ProductionId;
use gramlet::general::Tables;

/// Writes `Token`, `TokenKind`, `Rule`, `Entry` and `TABLES`, and what runs `Actions` if the grammar
/// has values.
pub fn emit(compiled: &Compiled, name: &str) -> String {
    let tables = Tables::load(&compiled.blob).expect("the generator writes a valid blob");
    let file = format!("{name}.tables");
    let value = |token: &Token| compiled.plan.as_ref()?.tokens.get(&token.lexeme).copied();
    let tokens = token_variants(&compiled.tokens, value);
    let kinds = kind_enum(&tokens);
    let (rules, rule_names) = rule_enum(tables.rules().map(|(_, name)| name));
    let kind_list = String::from_iter(tokens.iter().map(|it| format!("TokenKind::{}, ", it.name)));
    let rule_list = String::from_iter(rule_names.iter().map(|it| format!("Rule::{it}, ")));
    let entries = entry_enum(&compiled.entry_names);
    let values = match &compiled.plan {
        Some(plan) => values(compiled, plan, &tokens),
        None => PLAIN_TOKEN.to_owned(),
    };
    format!(
        "{values}
{kinds}
{rules}
impl From<Rule> for gramlet::tokens::RuleId {{
    fn from(rule: Rule) -> Self {{
        Self(rule as u16)
    }}
}}

{entries}
/// A node of a tree, with the names of its grammar in place of numbers.
{ALLOW}pub fn named(symbol: gramlet::general::Symbol) -> Option<gramlet::tokens::Event<TokenKind, Rule>> {{
    symbol.named(&[{kind_list}], &[{rule_list}])
}}

/// The grammar's blob, for `gramlet::general::Tables::load`.
{ALLOW}pub const TABLES: &[u8] = include_bytes!({file:?});
"
    )
}

/// A mark's number takes the place of a production's.
fn values(compiled: &Compiled, plan: &Plan, tokens: &[TokenVariant]) -> String {
    let reductions = compiled.marks.iter_enumerated().filter_map(|(id, mark)| match mark {
        Mark::Reduce(reduction) => Some((ProductionId::new(id.index()), reduction.clone())),
        Mark::Idle | Mark::Read { .. } => None,
    });
    let actions = actions::emit(plan, &reductions.collect(), tokens, plan.grammar.depth);
    let function = |name: &str, parameter: &str, number: &str| {
        format!(
            "{ALLOW}pub fn {name}<A: Actions>(
    forest: &mut gramlet::general::Forest<'_, impl gramlet::general::Arena>,{parameter}
    actions: &mut A,
    tokens: impl IntoIterator<Item = <Values<A> as gramlet::tokens::Values>::Token>,
) -> Result<<Values<A> as gramlet::tokens::Values>::Output, gramlet::general::Error> {{
    forest.value::<Values<A>>({number}, actions, tokens)
}}"
        )
    };
    format!(
        "{actions}
/// Applies precedence, and runs `Actions` on the one tree that is left. `tokens` are those whose kinds
/// were pushed. If several trees are left, no method runs.
{}

/// Runs `Actions` on the tree with this number, counted from 0.
{}
",
        function("value", "", "None"),
        function("nth_value", "\n    number: u32,", "Some(number)")
    )
}
