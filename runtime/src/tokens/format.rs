//! The stored form of token tables, which are read where they lie.
//!
//! LR and LL(1) tables have one form. A state and a token give an [`Action`] in at most three reads:
//!
//! 1. The state's row of [`Program::exceptions`] may have an entry for the token.
//! 2. Else the state's set may hold the token, which then does what it does in most states.
//! 3. Else the state has a default.
//!
//! Every read is total: beyond its end, an array holds zeros.

use super::Framing;
use super::trial::{NOTES, Note};
use crate::memory;
use serde::{Deserialize, Serialize};

/// Ends each name in [`Contents::names`].
pub const NAME_END: u8 = b'\n';

/// What a blob of token tables holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Contents<'a> {
    /// All that parsing needs.
    #[serde(borrow)]
    pub program: Program<'a>,
    /// How errors describe each token, then each token's word, then each written rule's name.
    pub names: &'a [u8],
}

/// Numbers of one width in bits, the lowest bit first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Numbers<'a> {
    /// At most [`Self::WIDEST`].
    pub width: u8,
    /// The bits.
    pub bytes: &'a [u8],
}

impl Numbers<'_> {
    /// The most bits that lie within four bytes wherever they start.
    pub const WIDEST: u8 = 25;

    /// The zeros after the last bit that let every number be read as one word.
    pub const PADDING: usize = 3;

    /// The number at an index.
    #[inline(always)]
    pub fn get(&self, index: u32) -> u32 {
        if self.width == 8 {
            return self.bytes.get(index as usize).map_or(0, |&byte| byte.into());
        }
        let Some(bit) = index.checked_mul(self.width.into()) else { return 0 };
        let start = (bit / 8) as usize;
        let word = match memory::chunk(self.bytes, start) {
            Some(&bytes) => u32::from_le_bytes(bytes),
            None => last_bytes(self.bytes, start),
        };
        (word >> (bit % 8)) & !u32::MAX.wrapping_shl(self.width.into())
    }
}

/// The fewer than four bytes from `start` on, as a word.
#[inline(never)]
fn last_bytes(bytes: &[u8], start: usize) -> u32 {
    let rest = bytes.get(start..).unwrap_or_default();
    rest.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte))
}

/// The rows of a sparse matrix, slid into each other's gaps. Only equal rows have equal bases.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sparse<'a> {
    /// A row's entry for a column is at its base plus the column, less this.
    pub origin: u32,
    /// The base of each row.
    #[serde(borrow)]
    pub bases: Numbers<'a>,
    /// One more than the column of each entry, or zero in a gap.
    pub checks: Numbers<'a>,
    /// The entries.
    pub values: Numbers<'a>,
}

impl Sparse<'_> {
    /// The entry of a row and a column.
    #[inline(always)]
    pub fn get(&self, row: u16, column: u16) -> Option<u32> {
        let column = u32::from(column);
        let index = self.bases.get(row.into()).wrapping_add(column).checked_sub(self.origin)?;
        (self.checks.get(index) == column + 1).then(|| self.values.get(index))
    }
}

/// How many there are of each thing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Counts {
    /// Tokens, with the end of the input.
    pub tokens: u16,
    /// States that have rows. State `states + p` needs none: it reduces production `p` at once.
    pub states: u16,
    /// Productions. Under LL(1), each rule is one.
    pub productions: u16,
    /// Entry rules. Entry `n` starts in state `n`.
    pub entries: u16,
    /// Written rules. They are the first nonterminals.
    pub rules: u16,
    /// Frames of the stack, besides the first state's.
    pub depth: u16,
    /// Frames that trying a token can put on top of what is left of the stack.
    pub trial: u16,
}

/// The tables of a parser.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Program<'a> {
    /// Their dimensions.
    pub counts: Counts,
    /// Whether a frame is a whole rule, as under LL(1), and not one symbol.
    pub is_top_down: bool,
    /// Whether every written rule is reduced, so that the steps make up the concrete tree.
    pub has_tree: bool,
    /// How the input divides into messages.
    pub framing: Framing,
    /// The codes of the actions, by state and token, that the two other ways do not give.
    #[serde(borrow)]
    pub exceptions: Sparse<'a>,
    /// The number of each state's set.
    pub set_of_state: Numbers<'a>,
    /// One bit for each set and token.
    pub sets: Numbers<'a>,
    /// The code of each token's usual action.
    pub usual_actions: Numbers<'a>,
    /// The code of each state's default action.
    pub default_actions: Numbers<'a>,
    /// The states that follow, by nonterminal and state, where they are not the usual one.
    pub gotos: Sparse<'a>,
    /// The state that usually follows each nonterminal.
    pub usual_gotos: Numbers<'a>,
    /// The nonterminal of each production.
    pub lefts: Numbers<'a>,
    /// The frames that each production takes off the stack.
    pub lengths: Numbers<'a>,
}

/// What a token does in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// It is a syntax error.
    Refuse,
    /// The message is whole.
    Accept,
    /// Finish this production, and look at the token again.
    Reduce(u16),
    /// Take the token, and go to this state.
    Shift(u16),
    /// Begin a rule in this state, and look at the token again.
    Call(u16),
}

impl Counts {
    /// The first codes of reductions, shifts and calls. Defaults mostly reduce, so they stay narrow.
    #[inline(always)]
    fn first_codes(&self) -> [u32; 3] {
        let productions = u32::from(self.productions);
        [2, 2 + productions, 2 + 2 * productions + u32::from(self.states)]
    }

    /// The stored form of an action.
    pub fn encode(&self, action: Action) -> u32 {
        let [reduce, shift, call] = self.first_codes();
        match action {
            Action::Refuse => 0,
            Action::Accept => 1,
            Action::Reduce(production) => reduce + u32::from(production),
            Action::Shift(state) => shift + u32::from(state),
            Action::Call(state) => call + u32::from(state),
        }
    }

    #[inline(always)]
    fn decode(&self, code: u32) -> Action {
        let [reduce, shift, call] = self.first_codes();
        match code {
            0 => Action::Refuse,
            1 => Action::Accept,
            _ if code < shift => Action::Reduce((code - reduce) as u16),
            _ if code < call => Action::Shift((code - shift) as u16),
            _ => Action::Call((code - call) as u16),
        }
    }

    /// The words of a set of tokens.
    pub const fn set_words(&self) -> usize {
        (self.tokens as usize).div_ceil(u16::BITS as usize)
    }

    /// The words of memory that a parser needs: its stack, its trial and its expected tokens.
    pub const fn memory_words(&self) -> usize {
        self.depth as usize + 1 + self.trial as usize + self.set_words()
    }

    /// The size of a generated parser on a 32-bit chip, less the values of its user.
    pub const fn parser_size(&self, has_tree: bool) -> usize {
        let machine = 2 * (self.memory_words() + 3) + size_of::<[Note; NOTES]>();
        if has_tree { machine.next_multiple_of(4) + 4 * (self.depth as usize + 2) } else { machine }
    }
}

impl Program<'_> {
    /// What a token does in a state.
    #[inline(always)]
    pub fn action(&self, state: u16, token: u16) -> Action {
        if let Some(production) = self.sole_reduction(state) {
            return Action::Reduce(production);
        }
        let code = self.exceptions.get(state, token).unwrap_or_else(|| {
            let set = self.set_of_state.get(state.into()).wrapping_mul(self.counts.tokens.into());
            match self.sets.get(set.wrapping_add(token.into())) {
                0 => self.default_actions.get(state.into()),
                _ => self.usual_actions.get(token.into()),
            }
        });
        self.counts.decode(code)
    }

    /// The production that a state without rows reduces, whatever comes next.
    #[inline(always)]
    pub fn sole_reduction(&self, state: u16) -> Option<u16> {
        state.checked_sub(self.counts.states)
    }

    /// The state that follows a nonterminal.
    #[inline(always)]
    pub fn goto(&self, state: u16, nonterminal: u16) -> u16 {
        let unusual = self.gotos.get(nonterminal, state);
        unusual.unwrap_or_else(|| self.usual_gotos.get(nonterminal.into())) as u16
    }
}
