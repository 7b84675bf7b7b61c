//! How the user's `Actions` build values from two events: a token is shifted, and a production is
//! reduced. Nothing here knows which machine reports them.
//!
//! The grammar is rewritten so that each capture stands directly in a production. A repetition
//! with captures becomes a helper rule that takes all that came before it in its alternative, and
//! so carries the *record* of the fields so far. A list's elements thus arrive in order, in a
//! bounded stack. [`Plan::reductions`] then says what to do for each of the
//! [plain](crate::productions::plain) productions of that grammar.

mod infer;
mod parts;
mod reductions;
mod rewrite;
#[cfg(test)]
mod tests;
mod types;

use crate::diagnostic::Diagnostic;
use crate::grammar::{Alternative, ExpressionKind, Grammar, Lexeme, Reading, RuleId};
use crate::source::Input;
use index_vec::IndexVec;
pub use reductions::{Operand, Reduction, Source, Target};
use rewrite::Way;
use std::collections::{BTreeMap, BTreeSet, HashMap};

index_vec::define_index_type! {
    /// A type of a [`Plan`].
    pub struct TypeId = u32;
}

index_vec::define_index_type! {
    /// A record of a [`Plan`].
    pub struct RecordId = u32;
}

index_vec::define_index_type! {
    /// A field of a [`Record`].
    pub struct FieldId = u32;
}

/// The values of a grammar.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The grammar to parse with: the same language, and the same rules with helpers after them.
    pub grammar: Grammar,
    /// Every type.
    pub types: IndexVec<TypeId, Type>,
    /// Every way to make a value.
    pub records: IndexVec<RecordId, Record>,
    /// The tokens that have a value. Shifting one puts that on the stack.
    pub tokens: HashMap<Lexeme, TypeId>,
    /// The types of the entry rules, if messages have a value. It ends up at the bottom of the stack.
    pub outputs: BTreeSet<TypeId>,
    /// What each rule with a value leaves on the stack.
    slots: BTreeMap<RuleId, Slot>,
    /// For each alternative of `grammar`.
    ways: BTreeMap<RuleId, Vec<Way>>,
}

/// The type of some rules, tokens and captures. What passes a value on has the type of that value.
#[derive(Clone, Debug)]
pub struct Type {
    /// The name of its first rule, or else token, or else capture.
    pub name: String,
    /// The literals, if it is a choice of those.
    pub literals: Vec<String>,
    /// What the built-in scanner has to do with it. With neither, the type is the user's.
    pub scanned: Option<Scanned>,
}

/// A value that comes from the built-in scanner.
#[derive(Clone, Debug, PartialEq)]
pub enum Scanned {
    /// The bytes that it leaves in memory, in a form that suits every use of the token.
    Stored(Reading),
    /// What one use makes of those.
    Decoded(Reading),
    /// The user's own type, which takes the token's bytes as they arrive.
    Stream,
}

/// The fields from which one value is made.
#[derive(Clone, Debug)]
pub struct Record {
    /// The method that makes it. With none, the only field is the value.
    pub method: Option<Method>,
    /// In the order in which they are first written.
    pub fields: IndexVec<FieldId, Field>,
    /// The value's type.
    pub result: TypeId,
}

/// A method of `Actions`.
#[derive(Clone, Debug)]
pub struct Method {
    /// The label, or the rule's name if the alternative has only captures.
    pub name: String,
    /// Whether the name is a label.
    pub is_labelled: bool,
    /// The `///` comment of its first alternative that has one.
    pub documentation: String,
}

/// All the captures of one name.
#[derive(Clone, Debug)]
pub struct Field {
    /// The name.
    pub name: String,
    /// The type of each.
    pub item: TypeId,
    /// How many there are.
    pub count: Count,
}

/// How often a field is captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// Exactly once.
    One,
    /// At most once.
    Optional,
    /// Perhaps several times.
    List,
}

/// What a place on the value stack holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// A whole value.
    Value(TypeId),
    /// The fields that have been captured so far.
    Record(RecordId),
}

/// Plans a grammar's values, unless it has neither labels nor captures.
pub fn plan(grammar: &Grammar, input: Input) -> Result<Option<Plan>, Diagnostic> {
    if !grammar.alternatives().any(Alternative::asks_for_value) {
        return Ok(None);
    }
    for expression in grammar.expressions() {
        match &expression.kind {
            ExpressionKind::Capture(name, ..) if name.is_whole_value() => {
                return Err(Diagnostic::at(name.span, "`..` cannot go with `Actions`")
                    .help("capture the item under a name"));
            }
            ExpressionKind::Capture(_, _, Some(default)) => {
                return Err(Diagnostic::at(default.span, "a default cannot go with `Actions`")
                    .help("the method gets an `Option`, and can supply one"));
            }
            _ => {}
        }
    }
    let infer::Inferred { types, records, tokens, rules, outputs, shapes } =
        infer::infer(grammar, input)?;
    let mut plan = Plan {
        grammar: grammar.clone(),
        types,
        records,
        tokens,
        outputs,
        slots: rules.into_iter().map(|(rule, id)| (rule, Slot::Value(id))).collect(),
        ways: BTreeMap::new(),
    };
    for (rule, shapes) in shapes {
        rewrite::rule(&mut plan, rule, &shapes)?;
    }
    Ok(Some(plan))
}
