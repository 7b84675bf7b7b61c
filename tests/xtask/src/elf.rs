//! Reads code and symbols from linked images.

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol};
use std::ops::Range;
use std::path::Path;

pub struct Symbol {
    /// Demangled, without the hash.
    pub name: String,
    pub addresses: Range<u64>,
}

/// The code and constants of an image linked for the rig, which start at address 0.
pub fn code(image: &Path) -> Result<Vec<u8>> {
    let bytes = fs_err::read(image)?;
    let file = object::File::parse(&*bytes)?;
    Ok(file.section_by_name(".text").context("the image has no code")?.data()?.to_vec())
}

/// The functions in an image.
pub fn functions(image: &Path) -> Result<Vec<Symbol>> {
    let bytes = fs_err::read(image)?;
    let file = object::File::parse(&*bytes)?;
    let functions = file.symbols().filter(|symbol| symbol.kind() == object::SymbolKind::Text);
    functions
        .map(|symbol| {
            // The lowest bit marks Thumb code.
            let start = symbol.address() & !1;
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            Ok(Symbol { name, addresses: start..start + symbol.size() })
        })
        .collect()
}
