//! Reads code and symbols from linked images.

use anyhow::{Context, Result};
use object::{Architecture, Object, ObjectSection, ObjectSymbol, RelocationTarget};
use std::collections::{BTreeMap, BTreeSet};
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

/// For the address of each function, those of the functions that it calls or points to. The image
/// must have been linked with `--emit-relocs`.
pub fn calls(image: &Path) -> Result<BTreeMap<u64, BTreeSet<u64>>> {
    let (bytes, functions) = (fs_err::read(image)?, functions(image)?);
    let file = object::File::parse(&*bytes)?;
    let mut calls = BTreeMap::<_, BTreeSet<_>>::new();
    let code = file.sections().filter(|section| section.kind() == object::SectionKind::Text);
    for (place, relocation) in code.flat_map(|section| section.relocations()) {
        let RelocationTarget::Symbol(index) = relocation.target() else { continue };
        let callee = file.symbol_by_index(index)?;
        if callee.kind() == object::SymbolKind::Text
            && let Some(caller) = functions.iter().find(|it| it.addresses.contains(&place))
        {
            calls.entry(caller.addresses.start).or_default().insert(callee.address() & !1);
        }
    }
    // A function's call of itself needs no relocation.
    let text = file.section_by_name(".text").context("the image has no code")?;
    for Symbol { addresses: Range { start, end }, .. } in functions {
        let code = text.data_range(start, end - start)?.unwrap_or_default();
        let is_recursive = (0..code.len()).step_by(2).any(|place| {
            code[place..].starts_with(&call_backwards(file.architecture(), place as i32))
        });
        if is_recursive {
            calls.entry(start).or_default().insert(start);
        }
    }
    Ok(calls)
}

/// The code that calls the address so many bytes before it: `bl` in Thumb, or `auipc` and `jalr`.
fn call_backwards(architecture: Architecture, distance: i32) -> Vec<u8> {
    if architecture == Architecture::Arm {
        let offset = -(distance + 4);
        let halves = [0xf000 | offset >> 12 & 0x7ff, 0xf800 | offset >> 1 & 0x7ff];
        return halves.map(|half| (half as u16).to_le_bytes()).concat();
    }
    let offset = -distance;
    [(offset + 0x800) & !0xfff | 0x97, offset << 20 | 0x80e7].map(i32::to_le_bytes).concat()
}
