//! The generator as a build script calls it.

use crate::compile::{Rejected, RustOptions, compile};
use crate::diagnostic::{Diagnostic, Sources};
use crate::grammar::Grammar;
use crate::output::replace;
use crate::source::{self, Input};
use crate::warnings::{self, TOO_LARGE};
use crate::{general, ready_made, tokens};
use std::path::Path;
use std::{env, process};

/// Generates a grammar's parser from a build script, with the default [`Config`].
///
/// ```no_run
/// // In `main` of build.rs. `gramlet::include_parser!("console")` takes the result.
/// gramlet_gen::build("console.gram");
/// ```
pub fn build(grammar: impl AsRef<Path>) {
    Config::new().build(grammar);
}

/// Choices about the generated code.
///
/// ```no_run
/// gramlet_gen::Config::new().defmt(true).spare_ram(32).build("console.gram");
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use = "nothing is generated until `build` is called"]
pub struct Config {
    serde: bool,
    defmt: bool,
    fold: bool,
    spare_ram: usize,
    depth: Option<u16>,
}

impl Config {
    /// Tables, with no optional traits and no spare RAM.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether messages implement `serde::Serialize`. This needs the `serde` feature of `gramlet`.
    pub fn serde(self, serde: bool) -> Self {
        Self { serde, ..self }
    }

    /// Whether messages implement `defmt::Format`. This needs the `defmt` feature of `gramlet`.
    pub fn defmt(self, defmt: bool) -> Self {
        Self { defmt, ..self }
    }

    /// Whether the tables are also folded into code, which is faster and takes more flash. The API,
    /// the values and the errors stay the same.
    pub fn fold(self, fold: bool) -> Self {
        Self { fold, ..self }
    }

    /// Bytes beyond this grammar's needs that `Parser::with_tables` has for a later blob.
    pub fn spare_ram(self, spare_ram: usize) -> Self {
        Self { spare_ram, ..self }
    }

    /// The frames of the stack, from 1 to 10,000, if the grammar nests without bound. It overrides
    /// `depth`, which a yacc or pgen file cannot declare.
    pub fn depth(self, depth: u16) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Writes `NAME.rs` and `NAME.tables` to `OUT_DIR`, and has Cargo watch the grammar's files.
    ///
    /// Warnings become Cargo's. On an error it prints the diagnostics and ends the process, which
    /// fails the build.
    pub fn build(self, grammar: impl AsRef<Path>) {
        let mut sources = Sources::new();
        let outcome = match env::var_os("OUT_DIR") {
            Some(directory) => self.generate(&mut sources, grammar.as_ref(), directory.as_ref()),
            None => Err(vec![
                Diagnostic::error("`OUT_DIR` is not set")
                    .help("call `build` from a build script, or run `gramlet build` instead"),
            ]),
        };
        for path in sources.paths() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        match outcome {
            Ok(warnings) => {
                // Cargo takes a line at a time, and calls each a warning itself.
                for line in sources.render(&warnings).lines() {
                    println!("cargo::warning={}", line.strip_prefix("warning: ").unwrap_or(line));
                }
            }
            Err(diagnostics) => {
                eprint!("{}", sources.render(&diagnostics));
                // A panic would bury the diagnostics under a backtrace.
                process::exit(1);
            }
        }
    }

    /// Reads a grammar into `sources`, and writes its parser to `directory`.
    fn generate(
        self,
        sources: &mut Sources,
        path: &Path,
        directory: &Path,
    ) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let file = sources.load(path).map_err(|error| vec![error])?;
        let (mut grammar, input) = source::read(sources, file)?;
        grammar.depth = self.depth.map_or(grammar.depth, |it| it.clamp(1, Grammar::DEPTH_LIMIT));
        self.write(&grammar, input, path, directory).map_err(|rejected| rejected.diagnostics)
    }

    /// Writes `NAME.rs` and `NAME.tables` to `directory`, which is made if need be. `NAME` is the
    /// grammar's file name without its extension, or what follows `std:`. Gives the warnings.
    ///
    /// The depth is the grammar's own: [`Self::depth`] applies only to [`Self::build`].
    pub fn write(
        self,
        grammar: &Grammar,
        input: Input,
        path: &Path,
        directory: &Path,
    ) -> Result<Vec<Diagnostic>, Rejected> {
        let name = parser_name(path)?;
        let Self { serde, defmt, fold, spare_ram, .. } = self;
        let (code, blob, warnings, obstacle) = match source::for_algorithm(grammar, input) {
            Input::Bytes => {
                let compiled = compile(grammar)?;
                let rust = compiled.rust(name, &RustOptions { serde, defmt, fold, spare_ram });
                (
                    rust.code,
                    compiled.blob,
                    compiled.warnings,
                    (!rust.is_folded).then_some(TOO_LARGE),
                )
            }
            Input::Tokens => {
                let module = tokens::module(grammar)?;
                (
                    module.rust(name),
                    module.compiled.blob,
                    module.compiled.warnings,
                    Some("takes tokens, which are not folded"),
                )
            }
            Input::Automata => {
                let compiled = general::compile(grammar, general::Form::Actions)?;
                let obstacle = Some("gives a forest, which is not folded");
                (compiled.rust(name), compiled.blob, Vec::new(), obstacle)
            }
        };
        replace(
            directory,
            &[(format!("{name}.tables"), blob), (format!("{name}.rs"), code.into())],
        )?;
        let mut warnings = warnings::gather(grammar, &warnings);
        warnings.extend(obstacle.filter(|_| fold).map(|it| warnings::not_folded(name, it)));
        Ok(warnings)
    }
}

/// A grammar's file name without its extension, or what follows `std:`.
#[doc(hidden)]
pub fn parser_name(path: &Path) -> Result<&str, Diagnostic> {
    let name = path.file_stem().and_then(|stem| stem.to_str()).ok_or_else(|| {
        Diagnostic::error(format!("the name of `{}` is not valid UTF-8", path.display()))
    })?;
    Ok(ready_made::name(path).unwrap_or(name))
}
