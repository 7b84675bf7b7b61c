//! `gramlet run`

mod bytes;
mod excerpt;
mod forests;
mod framing;
mod input;
mod json;
mod place;
mod printer;
mod readers;
mod streams;
mod tokens;
mod tree;
mod values;
mod watch;
mod words;

use crate::Status;
use crate::failure::Failure;
use crate::load::{Content, Legend, Source};
use bytes::{Follower, Trees, Untyped, WithActions};
use forests::Forests;
pub use framing::{Audience, Messages, Outcome};
use gramlet::{LoadError, Tables};
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::{Grammar, Token};
use gramlet_gen::tokens::Purpose;
use input::Input;
pub use input::read_whole;
pub use json::Json;
pub use place::Lines;
pub use printer::{Fault, Printer};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use streams::Streams;
use tokens::{Notes, Printing};
pub use tree::JsonTree;
pub use values::JsonValues;
use watch::{Wants, Watch};
pub use words::{Word, next_word};

/// Parse input with the runtime that firmware uses, and print a line for each result
#[derive(clap::Args)]
#[command(after_help = "Example: echo 'led 3 on' | gramlet run console.gram")]
pub struct Run {
    #[command(flatten)]
    source: Source,
    /// The file to parse, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Feed the parser at most N bytes at a time
    #[arg(long, value_name = "N")]
    chunk: Option<NonZeroUsize>,
    /// Print the concrete tree, ["rule", child, …], with tokens as their text
    #[arg(long)]
    tree: bool,
    /// Print each token, each step and the stack after it, and what recovery drops
    #[arg(long)]
    trace: bool,
    /// List the alternatives that no right message reached
    #[arg(long)]
    coverage: bool,
    /// Have messages follow this entry rule, as if `messages` named it first
    #[arg(long, value_name = "RULE")]
    entry: Option<String>,
    /// Print {"ok": …} and {"error": …}
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let mut content = self.source.read(sources)?;
        self.pick_entry(&mut content)?;
        let watched = self.watched_grammar(&content)?;
        let needs_tree = self.tree || watched.is_some() && self.source.tokens;
        let purpose = if needs_tree { Purpose::Tree } else { Purpose::Verdict };
        let (blob, legend) = self.source.tables(&content, purpose)?;
        let watch = |grammar, tokens: &[Token]| Watch::new(grammar, sources, tokens, self.wants());
        let mut printer = Printer::new(self.json);
        match &legend {
            Legend::Forest(parts) => Forests {
                grammar: &parts.0,
                compiled: &parts.1,
                takes_words: self.source.tokens,
                wants_tree: self.tree,
                watch: watched.map(|it| watch(it, &parts.1.tokens)),
            }
            .run(&self.input, &mut printer)?,
            Legend::Tokens(tokens) => {
                let origin = content.grammar().map(|grammar| (grammar, &tokens[..]));
                self.parse_tokens(&blob, origin, watched.map(|it| watch(it, tokens)), &mut printer)?
            }
            Legend::None if self.source.tokens => {
                self.parse_tokens(&blob, None, None, &mut printer)?
            }
            _ => {
                let tables = watched.map(|grammar| match self.tree {
                    true => gramlet_gen::watch::compile_for_trees(grammar),
                    false => gramlet_gen::watch::compile(grammar),
                });
                let tables = tables.transpose()?;
                let follower = watched.zip(tables.as_ref());
                let follower =
                    follower.map(|(grammar, it)| Follower::new(it, watch(grammar, &it.tokens)));
                self.parse_bytes(&blob, &legend, follower, &mut printer)?
            }
        }
        printer.close()
    }

    fn wants(&self) -> Wants {
        Wants { trace: self.trace, coverage: self.coverage }
    }

    fn pick_entry(&self, content: &mut Content) -> Result<(), Failure> {
        let Some(wanted) = &self.entry else { return Ok(()) };
        let Content::Grammar(grammar, _) = content else {
            return Err(self.source.refuse("is a blob, and `--entry` needs its grammar"));
        };
        self.source.put_first(grammar, wanted)
    }

    /// The grammar, if its parser is to be watched.
    fn watched_grammar<'c>(&self, content: &'c Content) -> Result<Option<&'c Grammar>, Failure> {
        let option = if self.trace { "`--trace`" } else { "`--coverage`" };
        match content {
            _ if !self.trace && !self.coverage => Ok(None),
            Content::Grammar(grammar, _) => Ok(Some(grammar)),
            Content::Blob(_) => {
                Err(self.source.refuse(format!("is a blob, and {option} needs its grammar")))
            }
        }
    }

    fn parse_bytes(
        &self,
        blob: &[u8],
        legend: &Legend,
        follower: Option<Follower<'_>>,
        printer: &mut Printer,
    ) -> Result<(), Failure> {
        let tables = Tables::load(blob).map_err(|error| self.cannot_load(error))?;
        let input = Input::open(&self.input, self.chunk)?;
        match legend {
            Legend::Values(script) => {
                bytes::parse(WithActions::new(tables, script), follower, input, printer)
            }
            Legend::Tree(watched) => bytes::parse(Trees::new(watched), follower, input, printer),
            _ => {
                let streams = Streams::default();
                let parser = Untyped::new(tables, &streams).map_err(|it| self.cannot_load(it))?;
                bytes::parse(parser, follower, input, printer)
            }
        }
    }

    fn parse_tokens<'t>(
        &self,
        blob: &'t [u8],
        origin: Option<(&Grammar, &[Token])>,
        watch: Option<Watch<'t>>,
        printer: &mut Printer,
    ) -> Result<(), Failure> {
        let tables =
            gramlet::tokens::Tables::load(blob).map_err(|error| self.cannot_load(error))?;
        if self.tree && !tables.contents().program.has_tree {
            return Err(self
                .source
                .refuse("leaves out rules of the tree; run its grammar instead"));
        }
        let mut messages =
            Messages::new(tables, origin).map_err(|error| self.cannot_load(error))?;
        let mut notes = Notes::new(tables, self.tree, watch);
        Input::open(&self.input, self.chunk)?.read(printer, |piece, printer| {
            messages.feed(piece, &mut Printing(&mut notes, printer));
        })?;
        messages.finish(&mut Printing(&mut notes, printer));
        notes.finish(printer);
        Ok(())
    }

    fn cannot_load(&self, error: LoadError) -> Failure {
        Failure::new(format!("cannot load `{}`: {error}", self.source.path.display()))
    }
}
