//! `gramlet report`
//!
//! [`sections`] puts what there is to say into one [`model`], which [`text`] and [`html`] lay out.

mod html;
mod model;
mod sections;
mod text;
mod track;

use crate::Status;
use crate::failure::Failure;
use crate::load::Source;
use crate::output::{check_output, protect};
use gramlet_gen::diagnostic::Sources;
use std::io::{self, Write};
use std::path::PathBuf;

/// Describe a grammar: its rules, conflicts, costs and states
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gramlet report console.gram -o console.html")]
pub struct Report {
    #[command(flatten)]
    source: Source,
    /// Write to this file: a page if it ends in .html or .htm, and else text [default: text on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Report {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let (grammar, input) = self.source.grammar(sources)?;
        protect(self.output.as_deref(), sources, None)?;
        let document = sections::document(&self.source, sources, &grammar, input);
        let Some(path) = &self.output else {
            check_output(io::stdout().write_all(text::render(&document).as_bytes()))?;
            return Ok(Status::Fine);
        };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_page = extension == "html" || extension == "htm";
        let content = if is_page { html::render(&document) } else { text::render(&document) };
        std::fs::write(path, content).map_err(|error| Failure::writing(path, &error))?;
        if document.is_refused {
            anstream::eprintln!("warning: the grammar is refused; `{}` says why", path.display());
        }
        Ok(Status::Fine)
    }
}
