//! Where the crates come from that a generated project depends on. No registry has them yet.

use crate::failure::Failure;
use gramlet_gen::diagnostic::Diagnostic;
use std::path::Path;
use toml_edit::{InlineTable, Value};

/// One of Gramlet's libraries.
pub struct Crate {
    pub name: &'static str,
    /// Its folder in the repository.
    folder: &'static str,
    /// Where the copy in this command was compiled from: a checkout, Cargo's clone, or a package.
    compiled_from: &'static str,
}

pub const RUNTIME: Crate =
    Crate { name: "gramlet", folder: "runtime", compiled_from: gramlet::SOURCE_FOLDER };
pub const GENERATOR: Crate =
    Crate { name: "gramlet-gen", folder: "host-gen", compiled_from: gramlet_gen::SOURCE_FOLDER };

#[derive(clap::Args)]
pub struct Origin {
    /// Gramlet's repository, as a folder or a Git URL [default: what this command was built from]
    #[arg(long, value_name = "DIR|URL")]
    pub source: Option<String>,
}

impl Origin {
    /// The dependency on a library, as a manifest writes it.
    pub fn dependency(&self, library: &Crate) -> Result<Value, Failure> {
        let (key, value) = match &self.source {
            Some(url) if url.contains("://") => ("git", url.clone()),
            Some(folder) => ("path", locate(library, &Path::new(folder).join(library.folder))?),
            None => ("path", locate(library, Path::new(library.compiled_from))?),
        };
        Ok(InlineTable::from_iter([(key, value)]).into())
    }
}

fn locate(library: &Crate, folder: &Path) -> Result<String, Failure> {
    let whole = std::path::absolute(folder).ok().filter(|it| it.join("Cargo.toml").is_file());
    whole.and_then(|it| it.into_os_string().into_string().ok()).ok_or_else(|| {
        Diagnostic::error(format!("there is no crate `{}` in `{}`", library.name, folder.display()))
            .help("name Gramlet's repository with `--source`, as a folder or a Git URL")
            .into()
    })
}
