//! A parser for C: a header, and the source of a Rust crate whose static library stands behind it.

mod comment;
mod header;
mod names;
mod types;

use crate::compile::{Rejected, RustOptions, compile};
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::rust::{entry_variants, types::foreign_twins};
use crate::source::Input;
use crate::warnings::{self, TOO_LARGE};
use gramlet::step::Opcode;

/// What C needs of a grammar.
#[derive(Clone, Debug)]
pub struct Library {
    /// The header.
    pub header: String,
    /// The name and the contents of each file in the crate's `src`. It depends only on `gramlet`.
    pub sources: Vec<(&'static str, Vec<u8>)>,
    /// What is suspect about the grammar, or kept it from being folded.
    pub warnings: Vec<Diagnostic>,
}

/// How many 32-bit words C sets aside for what only Rust reads. The crate asserts that they suffice.
#[derive(Clone, Copy)]
struct Words {
    parser: usize,
    error: usize,
}

/// Makes the parser whose C names start with `name`.
pub fn library(
    grammar: &Grammar,
    input: Input,
    name: &str,
    fold: bool,
) -> Result<Library, Rejected> {
    if input == Input::Tokens {
        return Err(refusal("takes tokens", "give each token a pattern, or use the Rust code"));
    }
    if grammar.algorithm.is_general() {
        return Err(refusal("gives a forest", "choose another algorithm, or use the Rust code"));
    }
    let compiled = compile(grammar)?;
    if compiled.opcodes.contains(&Opcode::OpenStream) {
        return Err(refusal("has a stream", "use `bytes` or `text` with a `max` in its place"));
    }
    if compiled.script.is_some() {
        let help = "bound each repetition around a capture, as in `{0,8}`, and capture no rule that recurses";
        return Err(refusal("has values with no bound, which only `Actions` can build", help));
    }
    let rust = compiled.rust("parser", &RustOptions { fold, ..RustOptions::default() });
    let words = Words {
        // Folded code also keeps its site.
        parser: compiled.ram_bytes.div_ceil(4) + usize::from(rust.is_folded),
        error: size_of::<gramlet::Error<()>>().div_ceil(4),
    };
    let prefix = names::prefix(name);
    let entries = entry_variants(&compiled).into_iter().map(|it| format!("parser::Entry::{it}"));
    let root = format!(
        "{}\nconst PARSER_WORDS: usize = {};\nconst ERROR_WORDS: usize = {};\n\
         const ENTRIES: &[parser::Entry] = &[{}];\n\n\
         macro_rules! symbol {{\n    ($name:literal) => {{ concat!(\"{prefix}_\", $name) }};\n}}\n\
         use symbol;\n",
        include_str!("library/root.rs"),
        words.parser,
        words.error,
        Vec::from_iter(entries).join(", "),
    );
    let mut warnings = warnings::gather(grammar, &compiled.warnings);
    warnings.extend((fold && !rust.is_folded).then(|| warnings::not_folded(name, TOO_LARGE)));
    Ok(Library {
        header: header::emit(&compiled, &prefix, words),
        sources: vec![
            ("lib.rs", root.into()),
            ("boundary.rs", include_str!("library/boundary.rs").into()),
            ("export.rs", include_str!("library/export.rs").into()),
            (
                "twins.rs",
                format!("use crate::export::Export as _;\n\n{}", foreign_twins(&compiled.values))
                    .into(),
            ),
            ("parser.rs", rust.code.into()),
            ("parser.tables", compiled.blob),
        ],
        warnings,
    })
}

fn refusal(reason: &str, help: &str) -> Rejected {
    Diagnostic::error(format!("C cannot use this grammar, as it {reason}")).help(help).into()
}
