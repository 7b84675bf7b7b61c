//! The module of a parser that is given its tokens.

use super::actions::{self, TokenVariant};
use super::scope::Scope;
use super::types::ALLOW;
use super::{member_comment, section};
use crate::actions::TypeId;
use crate::grammar::Token;
use crate::tokens::Module;
use gramlet::tokens::Tables;
use gramlet::tokens::format::{Counts, Numbers, Program, Sparse};

const DERIVE: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]";

/// `Token`, if no token has a value. Unlike an alias, this lets a user import its variants.
pub(super) const PLAIN_TOKEN: &str =
    "/// What the scanner pushes.\n#[allow(unused_imports)]\npub use self::TokenKind as Token;\n";

/// Writes `Parser`, `Token`, `TokenKind`, `Rule`, `Entry`, `Error`, `TABLES` and `Definition`, and
/// `Actions` if the grammar has values.
pub fn emit(module: &Module, name: &str) -> String {
    let blob = &module.compiled.blob;
    let tables = Tables::load(blob).expect("the generator writes a valid blob");
    let counts = tables.contents().program.counts;
    let value = |token: &Token| module.values.as_ref()?.0.tokens.get(&token.lexeme).copied();
    let tokens = token_variants(&module.compiled.tokens, value);
    let kinds = kind_enum(&tokens);
    let (rules, rule_names) = rule_enum(tables.rules().map(|(_, name)| name));
    let rule_list: String =
        rule_names.iter().map(|name| format!("        Rule::{name},\n")).collect();
    let entries = entry_enum(&module.entry_names);
    let parser = match &module.values {
        Some((plan, reductions)) => format!(
            "/// Turns tokens into the values that `Actions` make. `Parser::new()` makes one.
{ALLOW}pub type Parser<A> = gramlet::tokens::ValueParser<Definition, Values<A>>;

{}",
            actions::emit(plan, reductions, &tokens, counts.depth)
        ),
        None => format!(
            "/// Turns tokens into the events of their concrete tree. `Parser::new()` makes one.
{ALLOW}pub type Parser = gramlet::tokens::TreeParser<Definition>;

/// A node of the concrete tree. Children come before their parent.
{ALLOW}pub type Event = gramlet::tokens::Event<Token, Rule>;

{PLAIN_TOKEN}"
        ),
    };
    let file = format!("{name}.tables");
    let program = program(blob, &tables.contents().program);
    let names = section(blob, tables.contents().names);
    let (memory, set, frames) = (counts.memory_words(), counts.set_words(), tables.frames());

    format!(
        "{parser}
{kinds}
{rules}
{entries}
/// A token that `Parser` refused, at a position of type `P`.
{ALLOW}pub type Error<P> = gramlet::tokens::TypedError<Definition, P>;

/// The grammar's blob. Firmware links only the parts of it that it uses.
{ALLOW}pub const TABLES: &[u8] = include_bytes!({file:?});

/// The grammar, as the runtime sees it.
{ALLOW}#[derive(Clone, Copy, Debug, Default)]
pub struct Definition;

impl gramlet::expected::Expectations for Definition {{
    fn section(&self) -> &[u8] {{
        const {{ {names} }}
    }}
}}

impl gramlet::tokens::Definition for Definition {{
    type Kind = TokenKind;
    type Rule = Rule;
    type Entry = Entry;
    type Memory = [u16; {memory}];
    type Set = [u16; {set}];
    type Counters = [u32; {frames}];

    const PROGRAM: &'static gramlet::tokens::format::Program<'static> = {program};
    const RULES: &'static [Rule] = &[
{rule_list}    ];
    const MEMORY: Self::Memory = [0; {memory}];
    const SET: Self::Set = [0; {set}];
    const COUNTERS: Self::Counters = [0; {frames}];
}}
"
    )
}

pub(super) fn token_variants(
    tokens: &[Token],
    value: impl Fn(&Token) -> Option<TypeId>,
) -> Vec<TokenVariant> {
    let mut scope = Scope::new("");
    let variant = |token: &Token| TokenVariant {
        name: scope.camel(&token.word()),
        comment: member_comment(&token.description),
        value: value(token),
    };
    tokens.iter().map(variant).collect()
}

pub(super) fn kind_enum(tokens: &[TokenVariant]) -> String {
    let kinds: String =
        tokens.iter().map(|it| format!("{}    {},\n", it.comment, it.name)).collect();
    let number = if tokens.is_empty() { "match kind {}" } else { "kind as u16 + 1" };
    format!(
        "/// A token without a value.
{ALLOW}{DERIVE}
pub enum TokenKind {{
{kinds}}}

impl From<TokenKind> for gramlet::tokens::TokenId {{
    fn from(kind: TokenKind) -> Self {{
        Self({number})
    }}
}}
"
    )
}

/// The enum, and its variants.
pub(super) fn rule_enum<'n>(rules: impl Iterator<Item = &'n str>) -> (String, Vec<String>) {
    let (body, names) = variants(rules);
    (format!("/// The rules of the grammar.\n{ALLOW}{DERIVE}\npub enum Rule {{\n{body}}}\n"), names)
}

pub(super) fn entry_enum(names: &[String]) -> String {
    let (entries, _) = variants(names.iter().map(String::as_str));
    format!(
        "/// The rules that `Parser::enter` can pick.
{ALLOW}{DERIVE}
pub enum Entry {{
{entries}}}

impl From<Entry> for u16 {{
    fn from(entry: Entry) -> u16 {{
        entry as u16
    }}
}}
"
    )
}

/// The body of an enum of rules, and its variants.
fn variants<'n>(rules: impl Iterator<Item = &'n str>) -> (String, Vec<String>) {
    let mut scope = Scope::new("");
    let variant = |rule| {
        let name = scope.camel(rule);
        (format!("{}    {name},\n", member_comment(rule)), name)
    };
    rules.map(variant).unzip()
}

/// A constant expression for the program, which is cut from the blob at compile time.
fn program(blob: &[u8], program: &Program<'_>) -> String {
    let numbers = |Numbers { width, bytes }| {
        format!("Numbers {{ width: {width}, bytes: {} }}", section(blob, bytes))
    };
    let sparse = |Sparse { origin, bases, checks, values }| {
        let [bases, checks, values] = [bases, checks, values].map(numbers);
        format!(
            "Sparse {{
                origin: {origin},
                bases: {bases},
                checks: {checks},
                values: {values},
            }}"
        )
    };
    let Counts { tokens, states, productions, entries, rules, depth, trial } = program.counts;
    let counts = format!(
        "Counts {{ tokens: {tokens}, states: {states}, productions: {productions}, \
         entries: {entries}, rules: {rules}, depth: {depth}, trial: {trial} }}"
    );
    let fields = [
        ("counts", counts),
        ("is_top_down", program.is_top_down.to_string()),
        ("has_tree", program.has_tree.to_string()),
        ("framing", format!("gramlet::tokens::Framing::{:?}", program.framing)),
        ("exceptions", sparse(program.exceptions)),
        ("set_of_state", numbers(program.set_of_state)),
        ("sets", numbers(program.sets)),
        ("usual_actions", numbers(program.usual_actions)),
        ("default_actions", numbers(program.default_actions)),
        ("gotos", sparse(program.gotos)),
        ("usual_gotos", numbers(program.usual_gotos)),
        ("lefts", numbers(program.lefts)),
        ("lengths", numbers(program.lengths)),
    ];
    let fields = fields.map(|(name, value)| format!("            {name}: {value},\n")).concat();
    format!(
        "{{
        use gramlet::tokens::format::{{Counts, Numbers, Program, Sparse}};
        &Program {{
{fields}        }}
    }}"
    )
}
