//! Promises of `docs/safety.md`, on every grammar of the repository.

use crate::grammar_paths;
use fastrand::Rng;
use gramlet::tables::Memory;
use gramlet::{Parser, Tables};
use gramlet_gen::compile::{RustOptions, compile};
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::Grammar;
use gramlet_gen::source::{self, Input};
use gramlet_sample::{Options, Sampler, Subject};
use gramlet_tests::case::Case;
use gramlet_tests::repository;
use regex::Regex;
use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use walkdir::WalkDir;

/// Each grammar that parses bytes with tables, from a file of its own or a case.
fn grammars() -> impl Iterator<Item = (PathBuf, Grammar)> {
    let files = grammar_paths().into_iter().map(|path| (fs::read_to_string(&path).unwrap(), path));
    let cases = Case::paths().into_iter().map(|path| (Case::load(&path).unwrap().grammar, path));
    files.chain(cases).filter_map(|(text, path)| {
        let mut sources = Sources::new();
        let file = sources.add(&path, &text);
        let (grammar, input) = source::read(&mut sources, file).ok()?;
        (input == Input::Bytes).then_some((path, grammar))
    })
}

struct Counting<'a>(Vec<u8>, &'a Cell<u64>);

impl Memory for Counting<'_> {
    fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    fn count_step(&mut self) {
        self.1.update(|steps| steps + 1);
    }
}

/// Right messages, near misses, and then both again with bytes changed and dropped.
fn input(grammar: &Grammar, random: &mut Rng) -> Vec<Vec<u8>> {
    let Ok(subject) = Subject::new(grammar, Input::Bytes) else { return Vec::new() };
    let samples = [false, true].into_iter().flat_map(|near_misses| {
        Sampler::new(&subject, Options { near_misses, ..Options::default() }).take(40)
    });
    let mut input = Vec::from_iter(samples.map(|sample| sample.bytes));
    for mut damaged in input.clone().into_iter().filter(|it| !it.is_empty()) {
        let [changed, dropped] = [(); 2].map(|()| random.usize(..damaged.len()));
        damaged[changed] = if random.bool() { random.u8(..) } else { damaged[dropped] };
        damaged.remove(dropped);
        input.push(damaged);
    }
    input
}

#[test]
fn no_push_runs_more_steps_than_the_bound() {
    let (random, mut bounded) = (&mut Rng::with_seed(1), 0);
    for (path, grammar) in grammars() {
        // Other tests see to it that the right ones are refused.
        let Ok(compiled) = compile(&grammar) else { continue };
        let tables = Tables::load(&compiled.blob).unwrap();
        let Some(bound) = tables.most_steps() else {
            println!("{}: no bound", path.display());
            continue;
        };
        let (steps, mut most) = (Cell::new(0), 0);
        let memory = Counting(vec![0; tables.memory_bytes()], &steps);
        let mut parser = Parser::untyped(tables, memory).unwrap();
        for message in input(&grammar, random) {
            for byte in message {
                parser.push(byte);
                most = most.max(steps.take());
            }
            // Some messages meet what the one before has left.
            while random.bool() && parser.finish().is_some() {
                most = most.max(steps.take());
            }
            most = most.max(steps.take());
        }
        println!("{}: {most} of {bound}", path.display());
        assert!(most <= bound, "{} takes {most} steps, and not {bound}", path.display());
        bounded += usize::from(most > 0);
    }
    assert!(bounded > 100, "only {bounded} grammars were tried");
}

#[test]
fn a_count_of_what_may_be_empty_has_no_bound() {
    let folder = crate::Folder::new();
    folder.write(
        "rows.gram",
        r#"messages m; m = "M" n:u8(le) w:u8(le) rows:bytes(w, max = 2){n, max = 4} "!";"#,
    );
    assert!(folder.succeed("check rows.gram").contains("steps      no bound"));
    assert!(folder.succeed("check rows.gram --json").contains(r#""most_steps":null"#));
}

/// Whether the word stands in code or in a string, from which it might reach generated code.
fn has_unsafe(code: &str) -> bool {
    let word = Regex::new(r"\bunsafe($|[^\w-])").unwrap();
    code.lines().any(|line| !line.trim_start().starts_with("//") && word.is_match(line))
}

#[test]
fn only_the_boundary_with_c_is_unsafe() {
    let workspace = fs::read_to_string(repository("Cargo.toml")).unwrap();
    assert!(workspace.contains(r#"unsafe_code = "forbid""#));
    let mut found = Vec::new();
    for package in ["runtime", "host-gen", "host-gen/cli", "host-gen/measure", "host-gen/sample"] {
        let manifest = fs::read_to_string(repository(package).join("Cargo.toml")).unwrap();
        assert!(manifest.contains("[lints]\nworkspace = true"), "{package}");
        let files = WalkDir::new(repository(package).join("src")).sort_by_file_name().into_iter();
        let files = files.map(|entry| entry.unwrap().into_path());
        found.extend(files.filter(|path| {
            path.extension().is_some_and(|it| it == "rs")
                && has_unsafe(&fs::read_to_string(path).unwrap())
        }));
    }
    // The second only lists Rust's keywords.
    let expected = ["host-gen/src/c/library/boundary.rs", "host-gen/src/rust/types/names.rs"];
    assert_eq!(found, expected.map(repository));
}

#[test]
fn generated_rust_is_never_unsafe() {
    for grammar in ["console", "calc", "receiver"] {
        let path = repository("examples/grammars").join(grammar).with_extension("gram");
        let compiled = gramlet_tests::form::compile_at(
            &path,
            &fs::read_to_string(&path).unwrap(),
            Default::default(),
        );
        for fold in [false, true] {
            let options = RustOptions { fold, serde: true, defmt: true, ..Default::default() };
            assert!(!has_unsafe(&compiled.as_ref().unwrap().rust(grammar, &options).code));
        }
    }
}
