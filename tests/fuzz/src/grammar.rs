//! Any text as a grammar, all the way to diagnostics or to generated code.

use gramlet_gen::compile::{Rejected, RustOptions, compile};
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use gramlet_gen::grammar::{Algorithm, Grammar};
use gramlet_gen::source::{self, Input};
use gramlet_gen::{c, general, tokens, warnings, watch};

/// The text's length picks the options, so that a finding is a file that `gramlet` reads too.
pub fn generate(path: &str, text: &[u8]) {
    if imports_a_file(text) {
        return;
    }
    let mut sources = Sources::new();
    let file = sources.decode(path, text).map_err(|error| vec![error]);
    let diagnostics = match file.and_then(|file| source::read(&mut sources, file)) {
        Ok((mut grammar, input)) => {
            let choice = text.len() % (2 * Algorithm::ALL.len());
            grammar.algorithm = Algorithm::ALL.get(choice).copied().unwrap_or(grammar.algorithm);
            match emit(&grammar, source::for_algorithm(&grammar, input), text.len()) {
                Ok(of_tables) => warnings::gather(&grammar, &of_tables),
                Err(Rejected { diagnostics, .. }) => {
                    assert!(!diagnostics.is_empty(), "a refusal gives no reason");
                    diagnostics
                }
            }
        }
        Err(diagnostics) => diagnostics,
    };
    sources.render(&diagnostics);
}

/// The fuzzer must not open whatever path it makes up.
fn imports_a_file(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    text.split("import").skip(1).any(|rest| !rest.starts_with(" \"std:"))
}

/// Gives the warnings. Whatever is written must load.
fn emit(grammar: &Grammar, input: Input, length: usize) -> Result<Vec<Diagnostic>, Rejected> {
    match input {
        Input::Bytes => match length % 5 {
            0 => Ok(c::library(grammar, input, "fuzz", false)?.warnings),
            1 => {
                gramlet::Tables::load(&watch::compile_for_trees(grammar)?.blob).unwrap();
                Ok(Vec::new())
            }
            choice => {
                let compiled = compile(grammar)?;
                let (serde, defmt, fold) = (choice == 2, choice == 2, choice == 3);
                compiled.rust("fuzz", &RustOptions { serde, defmt, fold, spare_ram: 0 });
                Ok(compiled.warnings)
            }
        },
        Input::Tokens => {
            let module = tokens::module(grammar)?;
            gramlet::tokens::Tables::load(&module.compiled.blob).unwrap();
            module.rust("fuzz");
            Ok(module.compiled.warnings)
        }
        Input::Automata => {
            let compiled = general::compile(grammar, general::Form::Actions)?;
            gramlet::general::Tables::load(&compiled.blob).unwrap();
            compiled.rust("fuzz");
            Ok(Vec::new())
        }
    }
}
