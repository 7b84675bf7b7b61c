//! Generates a parser for each image, from the grammar of the same name: here, or among the examples.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let config = gramlet_gen::Config::new().fold(cfg!(feature = "folded"));
    for source in fs::read_dir("src/bin")? {
        let name = Path::new(&source?.file_name()).with_extension("gram");
        let [own, example] =
            ["grammars", "../../../examples/grammars"].map(|folder| Path::new(folder).join(&name));
        config.build(if own.exists() { own } else { example });
    }
    println!("cargo::rerun-if-changed=src/bin");
    println!("cargo::rustc-link-arg-bins=-Trig.ld");
    Ok(())
}
