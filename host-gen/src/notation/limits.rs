//! The bounds that keep the generator's time, memory and stack in proportion to a grammar.

/// The files of one grammar.
pub const FILES: usize = 64;

/// Brackets within brackets in a rule, and the optional parts of one `header`.
pub const NESTING: usize = 32;

/// The levels from an entry rule down to a token. Each rule, choice, sequence, repetition,
/// capture and checksum on the way is one.
pub const DEPTH: usize = 256;

/// The items, choices, sequences, repetitions, captures and checksums that all uses of rules with
/// parameters write out.
pub const EXPANSION: usize = 65_536;

/// The levels of those in one alternative. Each use of such a rule or of a parameter is one too.
pub const EXPANSION_DEPTH: usize = 64;

/// The bounds of a repetition.
pub const REPEAT: u32 = 4096;

/// The bytes of a literal, and of a pattern as it is written.
pub const TOKEN_BYTES: usize = 4096;

/// The levels of groups, classes, choices, sequences and repetitions in a pattern.
pub const PATTERN_DEPTH: u32 = 128;

/// The bytes and classes of a pattern with its repetitions written out. A Unicode class counts
/// once for each of its ranges.
pub const PATTERN_SIZE: usize = 16_384;

/// The sum of the sizes of all uses of patterns and literals.
pub const TOTAL_TOKEN_SIZE: usize = 1 << 20;

/// The names that `equals`, counts and `bits` refer to in one alternative.
pub const REFERENCES: usize = 64;

/// The errors that are reported at once.
pub const ERRORS: usize = 20;

/// The spellings of one `units`, with its prefixes written out.
pub const UNITS: usize = 256;

/// The bytes of one of those.
pub const UNIT_BYTES: usize = 32;

/// The ways to write one `header`, with and without its optional parts.
pub const HEADER_WAYS: usize = 256;
