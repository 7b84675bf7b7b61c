//! `gramlet build`

use crate::failure::Failure;
use crate::load::Source;
use crate::origin::Origin;
use crate::output::show;
use crate::{Status, c_library};
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use gramlet_gen::{Config, c, parser_name};
use std::path::PathBuf;

/// Write a grammar's blob and Rust code, or a header and a static library for C
#[derive(clap::Args)]
#[command(after_help = "\
Example: gramlet build console.gram -o src/generated
         gramlet build console.gram -o build --lang c --target thumbv6m-none-eabi")]
pub struct Build {
    #[command(flatten)]
    grammar: Source,
    /// Where to write the files
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The language of the firmware
    #[arg(long = "lang", default_value = "rust")]
    language: Language,
    /// Fold the tables into code, which is faster and takes more flash
    #[arg(long)]
    fold: bool,
    #[command(flatten, next_help_heading = "For Rust")]
    rust: RustOptions,
    #[command(flatten, next_help_heading = "For C")]
    c: COptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// NAME.tables and NAME.rs
    Rust,
    /// NAME.h and libNAME.a
    C,
}

#[derive(clap::Args, Default, PartialEq)]
struct RustOptions {
    /// Implement serde::Serialize for messages
    #[arg(long)]
    serde: bool,
    /// Implement defmt::Format for messages
    #[arg(long)]
    defmt: bool,
    /// Leave this much more RAM for a blob that `with_tables` loads later
    #[arg(long, value_name = "BYTES", default_value_t = 0)]
    spare_ram: u16,
}

#[derive(clap::Args)]
struct COptions {
    /// The Rust target that runs the library [default: this machine]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    #[command(flatten)]
    origin: Origin,
}

impl Build {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let warnings = match self.language {
            Language::Rust => self.write_rust(sources)?,
            Language::C => self.write_c(sources)?,
        };
        show(sources, &warnings);
        Ok(Status::Fine)
    }

    fn write_rust(&self, sources: &mut Sources) -> Result<Vec<Diagnostic>, Failure> {
        if self.c.target.is_some() || self.c.origin.source.is_some() {
            return Err(Failure::new("`--target` and `--source` need `--lang c`".into()));
        }
        let (grammar, input) = self.grammar.grammar(sources)?;
        let config = Config::new()
            .serde(self.rust.serde)
            .defmt(self.rust.defmt)
            .fold(self.fold)
            .spare_ram(self.rust.spare_ram.into());
        Ok(config.write(&grammar, input, &self.grammar.path, &self.output)?)
    }

    fn write_c(&self, sources: &mut Sources) -> Result<Vec<Diagnostic>, Failure> {
        if self.rust != RustOptions::default() {
            return Err(Failure::new("`--lang c` takes none of the options for Rust".into()));
        }
        let (grammar, input) = self.grammar.grammar(sources)?;
        let name = parser_name(&self.grammar.path)?;
        let library = c::library(&grammar, input, name, self.fold)?;
        c_library::write(&library, name, &self.output, self.c.target.as_deref(), &self.c.origin)?;
        Ok(library.warnings)
    }
}
