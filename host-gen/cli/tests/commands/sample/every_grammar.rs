//! Each grammar of the repository is covered by its samples, and refuses each of its near misses.

use crate::{Folder, grammar_paths};
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::{Framing, Grammar};
use gramlet_gen::source::{self, Input};
use gramlet_tests::case::Case;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Parts of other grammars, one of which only the types are wanted, and one with a conflict.
const INCOMPLETE: [&str; 4] =
    ["grammars/levels.gram", "grammars/paths.gram", "sample/awkward.gram", "report/markup.gram"];

/// A case that shows how a token shuts another out, and the alternative that no input reaches.
const UNREACHABLE: [(&str, &str); 1] = [("committed_string.case", r#""x""#)];

/// The length of a stream of near misses, which is more than any grammar has kinds of.
const MESSAGES: usize = 600;

#[test]
fn grammar_files() {
    let paths = grammar_paths();
    assert!(paths.iter().any(|it| it.ends_with("std/xpath.gram")), "{paths:?}");
    let is_complete = |path: &&PathBuf| !INCOMPLETE.iter().any(|it| path.ends_with(it));
    for path in paths.iter().filter(is_complete) {
        Trial::new(path, &fs::read_to_string(path).unwrap()).run();
    }
}

#[test]
fn case_files() {
    for path in Case::paths() {
        let case = Case::load(&path).unwrap();
        if case.refusals.is_empty() {
            Trial::new(&path, &case.grammar).run();
        }
    }
}

struct Trial<'p> {
    path: &'p Path,
    folder: Folder,
    grammar: Grammar,
    /// Its copy in the folder, with `--tokens` if it needs that.
    source: String,
    is_for_bytes: bool,
}

impl<'p> Trial<'p> {
    fn new(path: &'p Path, text: &str) -> Self {
        println!("{}", path.display());
        let (folder, mut sources) = (Folder::new(), Sources::new());
        let extension = path.extension().and_then(|it| it.to_str()).filter(|&it| it != "case");
        let name = format!("subject.{}", extension.unwrap_or("gram"));
        let imports = format!("import \"{}/", path.parent().unwrap().display());
        let text =
            text.replace("import \"", &imports).replace(&format!("{imports}std:"), "import \"std:");
        folder.write(&name, text);
        let file = sources.load(folder.path(&name)).unwrap();
        let (grammar, input) = source::read(&mut sources, file).unwrap();
        let source = if input == Input::Tokens { format!("{name} --tokens") } else { name };
        let is_for_bytes = input == Input::Bytes && !grammar.algorithm.is_general();
        Self { path, folder, grammar, source, is_for_bytes }
    }

    fn run(&self) {
        let is_document = gramlet_sample::is_document(&self.grammar);
        let names = self.grammar.entries.iter().map(|&it| &self.grammar.rules[it].name.text);
        let runs = names.flat_map(|entry| {
            if is_document { self.documents(entry) } else { vec![self.stream(entry)] }
        });
        let missed = runs.reduce(|one, other| &one & &other).unwrap();
        let known = UNREACHABLE.iter().filter(|(name, _)| self.path.ends_with(name));
        let texts = missed.iter().map(|(text, _)| text.as_str());
        assert_eq!(Vec::from_iter(texts), Vec::from_iter(known.map(|it| it.1)), "{missed:?}");
    }

    /// Tries a stream of each kind, and gives the alternatives that were missed.
    fn stream(&self, entry: &str) -> Missed {
        let source = format!("{} --entry {entry}", self.source);
        let mut sample = self.folder.command(&format!("sample {source} --invalid -n {MESSAGES}"));
        let output = sample.output().unwrap();
        self.folder.write("input", &output.stdout);
        let results = self.folder.lines(&format!("run {source} input"));
        // A parser that hunts for a first token is silent about a wrong one, so a stream may hold none.
        let is_void =
            matches!(self.grammar.framing, Framing::SelfFramed) && output.stdout.is_empty();
        assert_eq!(results.len(), if is_void { 0 } else { MESSAGES });
        assert_eq!(results.iter().find(|it| it.get("error").is_none()), None);

        self.folder.sample(&source);
        self.missed(&format!("{source} input"))
    }

    /// The same, with what each run has missed.
    fn documents(&self, entry: &str) -> Vec<Missed> {
        let Self { folder, source, .. } = self;
        let right = folder.lines(&format!("sample {source} -o right"));
        let wrong = folder.lines(&format!("sample {source} -o wrong --invalid"));
        assert!(!wrong.is_empty());
        let file = |line: &Value| line["file"].as_str().unwrap().to_owned();
        // A large grammar takes long to compile, and so that is not done for each file.
        let tables = if self.is_for_bytes { "subject.tables" } else { source };
        if self.is_for_bytes {
            assert_eq!(folder.call(&format!("build {source} -o .")).status, Some(0));
        }
        for line in &wrong {
            let results = folder.lines(&format!("run {tables} {}", file(line)));
            assert_eq!(
                Vec::from_iter(results.iter().map(|it| &it["error"]["kind"])),
                [&line["wrong"]["error"]],
                "{line}"
            );
        }
        if self.grammar.algorithm.is_general() {
            return vec![self.forests(&right)];
        }
        if !self.is_for_bytes {
            return right
                .iter()
                .map(|line| self.missed(&format!("{source} {}", file(line))))
                .collect();
        }
        let (mut frames, mut runs) = (Vec::new(), Vec::new());
        for line in &right {
            self.assert_right(&format!("{tables} {}", file(line)));
            let document = fs::read(folder.path(&file(line))).unwrap();
            slip_codec::SlipEncoder::new(false).encode(&document, &mut frames).unwrap();
            // An empty frame is passed over.
            runs.extend(
                document.is_empty().then(|| self.missed(&format!("{source} {}", file(line)))),
            );
        }
        folder.write("input", frames);
        let depth = self.grammar.depth;
        folder.write(
            "frames.gram",
            format!("import \"{source}\"; messages {entry} in slip; depth {depth};"),
        );
        runs.push(self.missed("frames.gram input"));
        runs
    }

    /// A message with several trees has no coverage, so the trees must hold each rule and literal.
    fn forests(&self, documents: &[Value]) -> Missed {
        let forest = |line: &Value| {
            let file = line["file"].as_str().unwrap();
            self.folder.succeed(&format!("forest {} {file} --trees 100", self.source))
        };
        let trees = String::from_iter(documents.iter().map(forest));
        let rules =
            self.grammar.reachable().into_iter().map(|it| self.grammar.rules[it].name.text.clone());
        let literals =
            self.grammar.tokens().filter(|it| it.spelling().is_some()).map(|it| it.word());
        rules
            .chain(literals)
            .filter(|it| !trees.contains(&format!("{it:?}")))
            .map(|it| (it, [0; 2]))
            .collect()
    }

    /// Gives what `gramlet run` prints, if that holds no error.
    fn assert_right(&self, arguments: &str) -> String {
        let outcome = self.folder.call(&format!("run {arguments}"));
        assert_eq!(outcome.status, Some(0), "{}{}", outcome.stdout, outcome.stderr);
        outcome.stdout
    }

    fn missed(&self, arguments: &str) -> Missed {
        let results = self.assert_right(&format!("{arguments} --coverage --json"));
        let summary: Value = results.lines().last().unwrap().parse().unwrap();
        let missed = summary["coverage"]["missed"].as_array().unwrap().iter();
        let place = |it: &Value| ["line", "column"].map(|key| it[key].as_u64().unwrap());
        missed.map(|it| (it["text"].as_str().unwrap().to_owned(), place(it))).collect()
    }
}

/// The text, line and column of each alternative.
type Missed = BTreeSet<(String, [u64; 2])>;
