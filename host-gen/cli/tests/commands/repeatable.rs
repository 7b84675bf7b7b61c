//! The same grammar gives the same bytes on every run.

use crate::{Folder, grammar_paths};
use gramlet_gen::c;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::source;
use gramlet_tests::case::Case;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// The files that a new process writes from a new folder, and what it says.
fn build(grammar: &str, options: &str) -> (BTreeMap<PathBuf, Vec<u8>>, String) {
    let folder = Folder::new();
    let outcome = folder.command(&format!("build -o out{options}")).arg(grammar).output().unwrap();
    let paths = fs::read_dir(folder.path("out")).into_iter().flatten().map(Result::unwrap);
    let files = paths.map(|it| (it.file_name().into(), fs::read(it.path()).unwrap()));
    (files.collect(), String::from_utf8(outcome.stderr).unwrap())
}

#[test]
fn two_processes_write_the_same_tables_code_and_diagnostics() {
    let mut built = 0;
    for path in grammar_paths() {
        for options in [" --fold --serde --defmt", " --tokens", " --algorithm gll"] {
            let [first, second] = [(); 2].map(|()| build(path.to_str().unwrap(), options));
            assert!(first == second, "{path:?}{options}");
            built += usize::from(first.0.len() == 2);
        }
    }
    assert!(built > 60, "only {built} builds succeed");
}

/// Each hash map has a seed of its own, so one process shows a dependence on their order too.
#[test]
fn the_header_and_the_sources_for_c_stay_the_same() {
    let mut built = 0;
    for path in Case::paths() {
        let text = Case::load(&path).unwrap().grammar;
        let [first, second] = [(); 2].map(|()| {
            let mut sources = Sources::new();
            let file = sources.add(&path, &text);
            let (grammar, input) = source::read(&mut sources, file).ok()?;
            c::library(&grammar, input, "case", true).ok().map(|it| (it.header, it.sources))
        });
        assert!(first == second, "{path:?}");
        built += usize::from(first.is_some());
    }
    assert!(built > 50, "only {built} builds succeed");
}
