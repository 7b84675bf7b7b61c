//! Writes the repository's grammars, blobs and inputs into a folder for each target of `tests/fuzz`,
//! whose modules say how their data is laid out.

use anyhow::{Context, Result};
use gramlet_gen::compile::compile;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::{Algorithm, Grammar};
use gramlet_gen::source::{self, Input};
use gramlet_gen::{general, tokens};
use gramlet_tests::case::Case;
use gramlet_tests::files;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const GRAMMAR_FOLDERS: [&str; 5] = [
    "examples/grammars",
    "host-gen/std",
    "tests/fuzz/seeds",
    "tests/grammars",
    "tests/tokens/grammars",
];

/// For the blobs of tokens and automata, whose parsers pass over a token that they refuse.
const TOKENS: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 1, 2, 1, 3, 1, 4, 3, 2, 1];

/// For a grammar that comes with no input. `device.gram` makes a value of each kind from it.
const COMMANDS: &[u8] = b"led 3 on\nname \"a\\n\"\nsend:ab 1.5\nstop -7\n";

struct Seeds {
    folder: PathBuf,
    counts: HashMap<&'static str, u16>,
}

impl Seeds {
    /// Gives the seed's number.
    fn add(&mut self, target: &'static str, parts: &[&[u8]]) -> Result<u16> {
        let (count, folder) = (self.counts.entry(target).or_default(), self.folder.join(target));
        fs_err::create_dir_all(&folder)?;
        fs_err::write(folder.join(count.to_string()), parts.concat())?;
        *count += 1;
        Ok(*count - 1)
    }

    fn add_blob(&mut self, blob: &[u8], input: &[u8]) -> Result<()> {
        let input = &input[..input.len().min(64)];
        let covered = &blob[..blob.len() - size_of::<u32>()];
        self.add("blob", &[&[input.len() as u8], input, covered]).map(drop)
    }

    /// Adds a grammar's text, and its blobs and inputs unless it is wrong.
    fn add_grammar(
        &mut self,
        target: &'static str,
        path: &Path,
        text: &str,
        inputs: &[&[u8]],
    ) -> Result<()> {
        self.add(target, &[text.trim().as_bytes()])?;
        let mut sources = Sources::new();
        let file = sources.add(path, text);
        let Ok((grammar, input)) = source::read(&mut sources, file) else { return Ok(()) };
        if let (Input::Bytes, Ok(compiled)) = (input, compile(&grammar)) {
            self.add_blob(&compiled.blob, &inputs.concat())?;
            let number = self.add("tables", &[&compiled.blob])?;
            for input in inputs {
                self.add("input", &[&number.to_le_bytes(), &[4], input])?;
            }
        } else if let Ok(compiled) = tokens::compile(&grammar, tokens::Purpose::Tree) {
            self.add_blob(&compiled.blob, TOKENS)?;
            for algorithm in [Algorithm::Gll, Algorithm::Earley] {
                let grammar = Grammar { algorithm, ..grammar.clone() };
                if let Ok(compiled) = general::compile(&grammar, general::Form::Actions) {
                    self.add_blob(&compiled.blob, TOKENS)?;
                }
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).context("name a folder")?.into();
    let mut seeds = Seeds { folder, counts: HashMap::new() };
    for path in Case::paths() {
        let case = Case::load(&path)?;
        let inputs = Vec::from_iter(case.examples.iter().map(|example| &example.input[..]));
        seeds.add_grammar("gram", &path, &case.grammar, &inputs)?;
    }
    for (target, extension) in [("gram", "gram"), ("yacc", "y"), ("pgen", "pgen")] {
        for path in GRAMMAR_FOLDERS.iter().flat_map(|folder| files(folder, extension)) {
            seeds.add_grammar(target, &path, &fs_err::read_to_string(&path)?, &[COMMANDS])?;
        }
    }
    for path in files("host-gen/cli/tests/stored/format-1", "tables") {
        seeds.add_blob(&fs_err::read(path)?, COMMANDS)?;
    }
    Ok(())
}
