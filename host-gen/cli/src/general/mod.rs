//! The commands that run a GLL or Earley parser.

mod count;
mod dot;
mod forest;
mod message;
mod messages;
mod paths;

pub use forest::Forest;
pub use message::{Message, Problem};
pub use messages::Messages;
pub use paths::Paths;

use crate::failure::Failure;
use crate::load::Source;
use gramlet::general::Tables;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::general::{self, Compiled, Form, Heap};
use gramlet_gen::grammar::Grammar;
use std::path::Path;

/// The most bytes of input, all of which is held in memory.
const MOST_BYTES: usize = 1 << 30;

/// The arguments that `forest` and `paths` share.
#[derive(clap::Args)]
struct Automata {
    #[command(flatten)]
    source: Source,
    /// Rewrite the grammar to BNF first, to see what its automata save
    #[arg(long)]
    bnf: bool,
}

impl Automata {
    /// Compiles in this form, unless BNF is asked for.
    fn compile(&self, sources: &mut Sources, form: Form) -> Result<(Grammar, Compiled), Failure> {
        let (grammar, _) = self.source.grammar(sources)?;
        let compiled = general::compile(&grammar, if self.bnf { Form::Bnf } else { form })?;
        Ok((grammar, compiled))
    }
}

fn load(compiled: &Compiled) -> Tables<'_> {
    Tables::load(&compiled.blob).expect("the generator writes a valid blob")
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = crate::run::read_whole(path, MOST_BYTES)?;
    if bytes.len() > MOST_BYTES {
        return Err(Failure::about(path, format!("is larger than {} GiB", MOST_BYTES >> 30)));
    }
    Ok(bytes)
}

fn out_of_memory() -> String {
    format!("the input needs more than {} GiB of memory", Heap::LIMIT >> 30)
}
