//! Generates the parser of a large device's console.

mod grammar;

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rustc-link-arg-bins=-Trig.ld");
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "tables") {
        let path = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("large.gram");
        let grammar = grammar::text();
        // Cargo watches the grammar, and would take a rewritten one for a change.
        if fs::read_to_string(&path).ok().as_ref() != Some(&grammar) {
            fs::write(&path, grammar)?;
        }
        gramlet_gen::Config::new().fold(cfg!(feature = "folded")).build(path);
    }
    Ok(())
}
