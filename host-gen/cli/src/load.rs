//! What a command's `GRAMMAR` names.

use crate::failure::Failure;
use gramlet_gen::compile::compile;
use gramlet_gen::diagnostic::{FileId, Sources};
use gramlet_gen::general;
use gramlet_gen::grammar::{Algorithm, Grammar, Token};
use gramlet_gen::ready_made;
use gramlet_gen::script::Script;
use gramlet_gen::source::{self, Input};
use gramlet_gen::tokens::{self, Purpose};
use gramlet_gen::watch::{self, Watched};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// More than any blob or grammar holds. It stops the reading of a file that is neither.
const MOST_BYTES: u64 = 16 << 20;

/// The arguments of every command that takes a grammar.
#[derive(clap::Args)]
pub struct Source {
    /// A .gram file, std:NAME, a yacc file (.y, .yy, .ypp) or a .pgen file; for `run` and `--compatible`, also a blob
    #[arg(value_name = "GRAMMAR")]
    pub path: PathBuf,
    /// Use ll1, lalr, pgm, ielr, lr1, gll or earley, whatever the grammar says
    #[arg(long)]
    algorithm: Option<Algorithm>,
    /// Allow this many frames, if the grammar nests without bound
    #[arg(long, value_name = "FRAMES")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(Grammar::DEPTH_LIMIT)))]
    depth: Option<u16>,
    /// Parse tokens, not bytes; `run` reads their names or spellings between white space
    #[arg(long)]
    pub tokens: bool,
}

/// What it takes to print the results of a blob.
pub enum Legend {
    /// Nothing but the blob.
    None,
    /// Its events build values.
    Values(Box<Script>),
    /// Its events build a tree.
    Tree(Box<Watched>),
    /// It takes these tokens.
    Tokens(Vec<Token>),
    /// It holds automata, and the host scans for it.
    Forest(Box<(Grammar, general::Compiled)>),
}

/// What the file holds.
pub enum Content {
    Grammar(Box<Grammar>, Input),
    Blob(Vec<u8>),
}

impl Content {
    pub fn grammar(&self) -> Option<&Grammar> {
        if let Self::Grammar(grammar, _) = self { Some(grammar) } else { None }
    }
}

impl Source {
    /// A file, with no option.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), algorithm: None, depth: None, tokens: false }
    }

    /// The grammar in the file, and what its parser is to take.
    pub fn grammar(&self, sources: &mut Sources) -> Result<(Grammar, Input), Failure> {
        match self.read(sources)? {
            Content::Grammar(grammar, input) => Ok((*grammar, input)),
            Content::Blob(_) => Err(self.refuse("is a blob, and this command needs the grammar")),
        }
    }

    /// The blob in the file, or that of the grammar in it.
    pub fn blob(&self, sources: &mut Sources) -> Result<Vec<u8>, Failure> {
        Ok(self.tables(&self.read(sources)?, Purpose::Verdict)?.0)
    }

    /// The blob of what has been read.
    pub fn tables(
        &self,
        content: &Content,
        purpose: Purpose,
    ) -> Result<(Vec<u8>, Legend), Failure> {
        match content {
            Content::Grammar(grammar, Input::Bytes) if purpose == Purpose::Tree => {
                let watched = watch::compile_for_trees(grammar)?;
                Ok((watched.blob.clone(), Legend::Tree(watched.into())))
            }
            Content::Grammar(grammar, Input::Bytes) => {
                let compiled = compile(grammar)?;
                Ok((
                    compiled.blob,
                    compiled.script.map_or(Legend::None, |it| Legend::Values(it.into())),
                ))
            }
            Content::Grammar(grammar, Input::Automata) => {
                let form = match purpose {
                    _ if self.tokens => general::Form::Minimal,
                    Purpose::Tree => general::Form::Readers,
                    Purpose::Verdict => general::Form::ReadValues,
                };
                let compiled = general::compile(grammar, form)?;
                Ok((compiled.blob.clone(), Legend::Forest(Box::new((*grammar.clone(), compiled)))))
            }
            Content::Grammar(grammar, _) if self.tokens => {
                let compiled = tokens::compile(grammar, purpose)?;
                Ok((compiled.blob, Legend::Tokens(compiled.tokens)))
            }
            Content::Grammar(..) => Err(self.refuse("has no scanner, so it needs `--tokens`")),
            Content::Blob(_) if self.algorithm.is_some() || self.depth.is_some() => {
                Err(self.refuse("is a blob, whose algorithm and depth are fixed"))
            }
            Content::Blob(_) if purpose == Purpose::Tree && !self.tokens => {
                Err(self.refuse("leaves out rules of the tree; run its grammar instead"))
            }
            Content::Blob(blob) => Ok((blob.clone(), Legend::None)),
        }
    }

    /// Makes an entry rule the first, as `--entry` asks.
    pub fn put_first(&self, grammar: &mut Grammar, wanted: &str) -> Result<(), Failure> {
        let names = Vec::from_iter(grammar.entries.iter().map(|&it| &*grammar.rules[it].name.text));
        let Some(place) = names.iter().position(|&name| name == wanted) else {
            let names = names.join("`, `");
            return Err(self.refuse(format!("has no entry rule `{wanted}`, only `{names}`")));
        };
        grammar.entries[..=place].rotate_right(1);
        Ok(())
    }

    /// A failure that is the file's fault.
    pub fn refuse(&self, reason: impl std::fmt::Display) -> Failure {
        Failure::about(&self.path, reason)
    }

    /// Reads the file only once, as it may be a pipe.
    pub fn read(&self, sources: &mut Sources) -> Result<Content, Failure> {
        if ready_made::name(&self.path).is_some() {
            let file = sources.load(&self.path)?;
            return self.parse(sources, file);
        }
        let mut bytes = Vec::new();
        File::open(&self.path)
            .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Failure::reading(self.path.display(), &error))?;
        // The extension keeps a blob whose first bytes are damaged from being read as a grammar.
        let is_named_as_blob = self.path.extension().is_some_and(|it| it == "tables");
        if bytes.starts_with(&gramlet::blob::MAGIC) || is_named_as_blob {
            return Ok(Content::Blob(bytes));
        }
        let file = sources.decode(&self.path, &bytes)?;
        self.parse(sources, file)
    }

    /// Reads a grammar from its text, and applies the options.
    fn parse(&self, sources: &mut Sources, file: FileId) -> Result<Content, Failure> {
        let (mut grammar, input) = source::read(sources, file).map_err(Failure)?;
        grammar.algorithm = self.algorithm.unwrap_or(grammar.algorithm);
        grammar.depth = self.depth.unwrap_or(grammar.depth);
        let input =
            source::for_algorithm(&grammar, if self.tokens { Input::Tokens } else { input });
        Ok(Content::Grammar(Box::new(grammar), input))
    }
}
