//! Writes the case files as a script for the boards, and beside it what the host makes of it.

#[path = "../boards/src/script.rs"]
mod script;

use anyhow::{Context, Error, Result};
use gramlet::Tables;
use gramlet_tests::case::Case;
use gramlet_tests::form::compile_at;
use std::path::PathBuf;
use std::{fmt, vec};

struct Host {
    script: vec::IntoIter<u8>,
    results: String,
}

impl script::Line for Host {
    fn read(&mut self) -> u8 {
        self.script.next().expect("the script is whole")
    }
}

impl fmt::Write for Host {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.results.write_str(text)
    }
}

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("name a folder to write to")?);
    let (mut parts, mut names, mut too_large) = (Vec::new(), String::new(), 0);
    for path in Case::paths() {
        let case = Case::load(&path)?;
        if case.examples.is_empty() {
            continue;
        }
        let blob = compile_at(&path, &case.grammar, Default::default()).map_err(Error::msg)?.blob;
        let memory_bytes = Tables::load(&blob).map_err(Error::msg)?.memory_bytes();
        if blob.len() > script::BLOB_BYTES || memory_bytes > script::MEMORY_BYTES {
            too_large += 1;
            continue;
        }
        names += &format!("blob {}: {}\n", parts.len(), path.display());
        let inputs = Vec::from_iter(case.examples.iter().map(|it| counted(it.input.chunks(1))));
        parts.push([counted(blob.chunks(1)), counted(inputs.iter().map(Vec::as_slice))].concat());
    }
    eprintln!("{} case files fit a board's RAM, and {too_large} do not", parts.len());
    let script = counted(parts.iter().map(Vec::as_slice));
    fs_err::write(folder.join("script"), &script)?;
    fs_err::write(folder.join("names"), names)?;
    let mut host = Host { script: script.into_iter(), results: String::new() };
    script::run(&mut host)?;
    Ok(fs_err::write(folder.join("results"), host.results)?)
}

fn counted<'a>(items: impl ExactSizeIterator<Item = &'a [u8]>) -> Vec<u8> {
    let count = u16::try_from(items.len()).expect("a case is short");
    count.to_le_bytes().into_iter().chain(items.flatten().copied()).collect()
}
