//! The forms that a grammar's parser can take. Tests run them all, and they must agree.

use crate::subject::Steered;
use gramlet::{Parser, Tables};
use gramlet_gen::compile::{Compiled, Fusion, compile_with};
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::notation;
use std::path::Path;

/// Makes a parser whose code was generated.
pub type Constructor = fn() -> Box<dyn Steered>;

/// A grammar in one form.
pub struct Form {
    /// What tells it from the others, in a failure's message.
    pub name: &'static str,
    blob: Vec<u8>,
    constructor: Option<Constructor>,
}

impl Form {
    /// The forms that need no Rust compiler, or the grammar's diagnostics. Imports start at `path`.
    pub fn interpreted(path: &Path, grammar: &str) -> Result<Vec<Self>, String> {
        let fused = Self::untyped(&compile_at(path, grammar, Fusion::WholeTokens)?.blob);
        let unfused = Self::untyped(&compile_at(path, grammar, Fusion::None)?.blob);
        Ok(vec![fused, Self { name: "tables without fusion", ..unfused }])
    }

    /// A blob, run without generated types.
    pub fn untyped(blob: &[u8]) -> Self {
        Self { name: "tables", blob: blob.to_vec(), constructor: None }
    }

    /// The code that was generated along with a blob.
    pub fn generated(name: &'static str, blob: &[u8], constructor: Constructor) -> Self {
        Self { name, blob: blob.to_vec(), constructor: Some(constructor) }
    }

    /// Its tables.
    pub fn blob(&self) -> &[u8] {
        &self.blob
    }

    /// How many rules `enter` can pick.
    pub fn entries(&self) -> usize {
        self.tables().contents().program.entries.len() / size_of::<gramlet::step::Address>()
    }

    /// A new parser.
    pub fn parser(&self) -> Box<dyn Steered + '_> {
        if let Some(constructor) = self.constructor {
            return constructor();
        }
        let tables = self.tables();
        Box::new(Parser::untyped(tables, vec![0; tables.memory_bytes()]).unwrap())
    }

    fn tables(&self) -> Tables<'_> {
        Tables::load(&self.blob).unwrap()
    }
}

/// The tables of a grammar that must be right, as a build script makes them.
pub fn compile(grammar: &str) -> Compiled {
    compile_at(Path::new("test.gram"), grammar, Fusion::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

/// The tables of a grammar, or its diagnostics. Imports start at `path`.
pub fn compile_at(path: &Path, grammar: &str, fusion: Fusion) -> Result<Compiled, String> {
    let mut sources = Sources::new();
    let file = sources.add(path, grammar);
    notation::read(&mut sources, file)
        .and_then(|grammar| compile_with(&grammar, fusion).map_err(|it| it.diagnostics))
        .map_err(|diagnostics| sources.render(&diagnostics))
        // Tests pass over random grammars that are refused, which must not hide this.
        .inspect_err(|error| assert!(!error.contains("cannot be shown to get past"), "{error}"))
}
