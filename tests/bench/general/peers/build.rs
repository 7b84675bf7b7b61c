//! Generates the parsers of Iguana and Rustemo.

use iguana_compiler::generator::{GenConfig, generate_sources};
use rustemo_compiler::{BuilderType, GeneratorTableType, ParserAlgo, Settings};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let (grammars, output) = (Path::new("../grammars"), PathBuf::from(env::var("OUT_DIR")?));
    println!("cargo::rerun-if-changed={}", grammars.display());
    let mut modules = String::new();
    for name in ["json", "sums", "chain", "paper"] {
        let root = iguana(&grammars.join(format!("{name}.iggy")), &output.join(name), name)?;
        modules += &format!("#[path = {root:?}] pub mod {name};\n");
        Settings::new()
            .root_dir(grammars.into())
            .parser_algo(ParserAlgo::GLR)
            .builder_type(BuilderType::Generic)
            .generator_table_type(GeneratorTableType::Functions)
            .skip_ws(false)
            .process_grammar(&grammars.join(format!("{name}.rustemo")))?;
    }
    Ok(fs::write(output.join("iguana.rs"), modules)?)
}

/// Iguana writes a whole crate, which this turns into a module. Gives the path of its root.
fn iguana(grammar: &Path, folder: &Path, name: &str) -> Result<PathBuf, Box<dyn Error>> {
    let grammar = iguana_compiler::iggy::parse_grammar(&fs::read_to_string(grammar)?)
        .map_err(|errors| format!("{errors:?}"))?
        .to_grammar(&[])
        .map_err(|errors| errors.join("\n"))?;
    generate_sources(&grammar, folder, GenConfig { cli: false, ..GenConfig::default() })?;
    for entry in fs::read_dir(folder.join("src"))? {
        let path = entry?.path();
        let module = format!("crate::iguana::generated::{name}::");
        fs::write(&path, fs::read_to_string(&path)?.replace("crate::", &module))?;
    }
    Ok(folder.join("src/lib.rs"))
}
