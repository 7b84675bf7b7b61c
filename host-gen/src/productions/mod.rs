//! Plain productions: the grammar with its EBNF expanded into hidden rules and its captures
//! turned into places in memory.
//!
//! Each nonterminal works on one *record*. A [`Role::Rule`] has a record of its own, which holds
//! its value. Every other nonterminal writes into the record of the rule that it was cut from.
//! All offsets count from the start of that record.

mod any_order;
mod builder;
mod expand;
mod names;
mod place;
mod plain;
mod precedence;
mod repeat;
#[cfg(test)]
mod tests;
mod unfolded;
mod way;

pub use expand::expand;
pub use names::{as_one_word, times_text};
pub use plain::{plain, plain_with};
pub use unfolded::Unfolded;

use crate::diagnostic::Span;
use crate::grammar::{AlternativeId, Checksum, Lexeme, Precedence, Quota, Token};
use index_vec::{IndexVec, index_vec};

index_vec::define_index_type! {
    /// A terminal of [`Productions`].
    pub struct TerminalId = u32;
}

index_vec::define_index_type! {
    /// A nonterminal of [`Productions`].
    pub struct NonterminalId = u32;
}

index_vec::define_index_type! {
    /// A production of [`Productions`].
    pub struct ProductionId = u32;
}

index_vec::define_index_type! {
    /// Four bytes outside every record, for a checksum, a byte count or a repetition's counter.
    pub struct RegisterId = u32;
}

index_vec::define_index_type! {
    /// A group in any order, of [`Productions`].
    pub struct GroupId = u32;
}

/// What follows a whole message. It is never shifted.
pub const END: TerminalId = TerminalId::from_raw_unchecked(0);

/// A grammar in plain productions. Every nonterminal is reachable and derives some input.
#[derive(Clone, Debug)]
pub struct Productions {
    /// [`END`] comes first.
    pub terminals: IndexVec<TerminalId, Terminal>,
    /// The rules, written and hidden.
    pub nonterminals: IndexVec<NonterminalId, Nonterminal>,
    /// The productions of all nonterminals.
    pub productions: IndexVec<ProductionId, Production>,
    /// For each entry rule, `root = rule terminator?`. A root is used nowhere else, and its
    /// record is the message.
    pub roots: Vec<ProductionId>,
    /// The token that ends a message, if the grammar has one.
    pub terminator: Option<TerminalId>,
    /// How many registers the productions name.
    pub register_count: usize,
    /// The groups in any order.
    pub groups: IndexVec<GroupId, Group>,
}

/// What a group in any order must keep track of.
#[derive(Clone, Debug)]
pub struct Group {
    /// The first of the adjacent registers that hold a bit for each member, which is set once it
    /// has come.
    pub seen: RegisterId,
    /// Its members.
    pub members: Vec<Member>,
}

/// One member of a [`Group`].
#[derive(Clone, Debug)]
pub struct Member {
    /// How often it may come.
    pub quota: Quota,
    /// The register that counts it, if it has a bound above one.
    pub counter: Option<RegisterId>,
    /// The nonterminal that stands for it.
    pub id: NonterminalId,
}

impl Productions {
    /// The first use of each terminal after [`END`].
    pub fn first_uses(&self) -> Vec<Token> {
        let mut uses: IndexVec<TerminalId, Option<&Token>> = index_vec![None; self.terminals.len()];
        for occurrence in self.productions.iter().flat_map(|it| &it.symbols) {
            if let Symbol::Terminal(terminal) = occurrence.symbol {
                uses[terminal] = uses[terminal].or(occurrence.token.as_ref());
            }
        }
        uses.into_iter().skip(1).map(|it| it.expect("each terminal is used").clone()).collect()
    }

    /// Whether one of the nonterminal's productions names it.
    pub fn is_loop(&self, id: NonterminalId) -> bool {
        let ways = self.nonterminals[id].productions.iter();
        let mut symbols = ways.flat_map(|&way| &self.productions[way].symbols);
        symbols.any(|occurrence| occurrence.symbol == Symbol::Nonterminal(id))
    }
}

/// All the uses of one lexeme.
#[derive(Clone, Debug)]
pub struct Terminal {
    /// What it matches. Only [`END`] has none.
    pub lexeme: Option<Lexeme>,
    /// The description of its first use.
    pub description: String,
    /// Its first use.
    pub span: Span,
    /// Where it finds the capture that its count or its bits come from.
    pub count: Option<RegisterId>,
    /// The counter of a guard.
    pub counter: Option<RegisterId>,
    /// How tightly it binds.
    pub precedence: Option<Precedence>,
}

/// A rule, written or hidden.
#[derive(Clone, Debug)]
pub struct Nonterminal {
    /// The rule's name, or a hidden rule's text in short.
    pub name: String,
    /// Where it is written.
    pub span: Span,
    /// What it does besides matching.
    pub role: Role,
    /// Its alternatives.
    pub productions: Vec<ProductionId>,
}

/// What a nonterminal does besides matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It has a record of its own.
    Rule {
        /// The record's size in bytes, which is zero where there is no value.
        size: usize,
    },
    /// It is a choice, an option or a repetition within a rule.
    Hidden,
    /// It is hidden, and the checksum of its bytes goes to the register.
    Checksum(Checksum, RegisterId),
    /// It is a hidden loop, `loop = start | loop body`, that takes `body` at most this many
    /// times. The register counts.
    Counted(u16, RegisterId),
    /// It is hidden and empty, and comes before the first member of a group.
    Opening(GroupId),
    /// It is hidden, and the member of a group with this number.
    Member(GroupId, usize),
    /// It is hidden, and all of a group.
    Group(GroupId),
}

/// `left = symbols`
#[derive(Clone, Debug)]
pub struct Production {
    /// The nonterminal that it defines.
    pub left: NonterminalId,
    /// The right-hand side.
    pub symbols: Vec<Occurrence>,
    /// Bytes of the record that it sets when it is reduced: tags, flags and empty lists' lengths.
    pub constants: Vec<Constant>,
    /// How tightly it binds, against a token that could be shifted instead.
    pub precedence: Option<Precedence>,
    /// The alternative that it is a way through, if it defines a written rule.
    pub alternative: Option<AlternativeId>,
    /// Where it is written.
    pub span: Span,
}

/// A terminal or a nonterminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// A token.
    Terminal(TerminalId),
    /// A rule.
    Nonterminal(NonterminalId),
}

/// One symbol of a production.
#[derive(Clone, Debug)]
pub struct Occurrence {
    /// What stands here.
    pub symbol: Symbol,
    /// Whether `~` joins it to the symbol before. Never true of the first.
    pub glued: bool,
    /// Groups are written out, and this keeps their order: the gap before it belongs to a sequence
    /// that holds every gap of a lower level. Only sequences with a `~` raise it.
    pub level: u16,
    /// Where its value goes.
    pub target: Target,
    /// For a terminal, this use of it, with its own limits.
    pub token: Option<Token>,
    /// The register that holds the checksum which the token must equal.
    pub equals: Option<RegisterId>,
    /// A register that gets a copy of the value, an unsigned integer of this many bytes, for a
    /// later count or bit field.
    pub count: Option<(RegisterId, u8)>,
    /// If it holds a counted stream, the bytes that mark the fields after it as absent.
    pub unread: Vec<Constant>,
    /// Where it is written.
    pub span: Span,
}

/// Where a symbol's value goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// Nowhere: it has none, or nothing captures it.
    Discard,
    /// Into the record, at this offset. A hidden nonterminal that writes anything has `At(0)`.
    At(usize),
    /// Onto the end of a list, when the production is reduced. The symbol stands alone in its
    /// production, so that elements arrive in the order of the input.
    Append(Append),
}

/// A list in a record: its length, of `gramlet::value::length_width(capacity)` bytes, and then
/// its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Append {
    /// Where the list starts.
    pub list: usize,
    /// The most elements that it holds.
    pub capacity: u16,
    /// The size of an element: this many leading bytes of the value are copied.
    pub stride: usize,
    /// Whether this is the list's first element, so that the length holds nothing yet.
    pub first: bool,
}

/// A byte that a production sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    /// Where in the record.
    pub offset: usize,
    /// The byte.
    pub value: u8,
}
