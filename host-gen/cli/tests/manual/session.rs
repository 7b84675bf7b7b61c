//! Follows a page from top to bottom, in one shell and an empty folder, as a reader would.
//! `docs/testing.md` says what a page may hold.

use crate::page::{Page, repository};
use regex::Regex;
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;

/// Parts the output of one command from the next one's.
const SEPARATOR: char = '\x1E';

pub struct Session<'p> {
    page: &'p Page,
    script: String,
    calls: Vec<Call<'p>>,
}

struct Call<'p> {
    command: &'p str,
    /// Where the page shows its output.
    output: Range<usize>,
    /// Whether the numbers there depend on the compiler or the machine.
    has_figures: bool,
}

impl<'p> Session<'p> {
    /// Gives `None` for a page with no commands.
    pub fn of(page: &'p Page) -> Option<Self> {
        let mut session = Self { page, script: "exec 2>&1\n".into(), calls: Vec::new() };
        let file = Regex::new(r"\A(?://|#) ([\w/.-]+\.\w+)\n").unwrap();
        for block in &page.blocks {
            let text = &page.text[block.lines.clone()];
            if block.language.starts_with("console") {
                session.add_calls(block.lines.clone(), block.language == "console figures");
            } else if let Some(name) = file.captures(text) {
                session.script +=
                    &format!("cat > {} <<'END OF FILE'\n{text}END OF FILE\n", &name[1]);
            }
        }
        (!session.calls.is_empty()).then_some(session)
    }

    fn add_calls(&mut self, block: Range<usize>, has_figures: bool) {
        let text = &self.page.text[block.clone()];
        assert!(text.starts_with("$ "), "{:?} has output with no command", self.page.path);
        // A command goes on after a backslash.
        let commands = Regex::new(r"(?m)^\$ ((?:.*\\\n)*.*)\n").unwrap();
        let mut found = commands.captures_iter(text).peekable();
        while let Some(call) = found.next() {
            let command = call.get(1).unwrap().as_str();
            let end = found.peek().map_or(text.len(), |next| next.get_match().start());
            let output = block.start + call.get_match().end()..block.start + end;
            // The status stays, for a page that shows `$?`.
            self.script += &format!("status=$?; printf {SEPARATOR}; (exit $status)\n{command}\n");
            self.calls.push(Call { command, output, has_figures });
        }
    }

    pub fn needs_emulator(&self) -> bool {
        self.script.contains("gramlet new") || self.script.contains("gramlet measure")
    }

    /// Describes each command whose output is not the page's.
    pub fn check(&self) -> Vec<String> {
        let (output, Page { path, text, .. }) = (self.run(), self.page);
        let outputs = Vec::from_iter(output.split(SEPARATOR).skip(1).map(tidy));
        assert_eq!(outputs.len(), self.calls.len(), "{path:?} ended early:\n{output}");
        let (mut faults, mut updated) = (Vec::new(), text.clone());
        for (call, output) in self.calls.iter().zip(outputs).rev() {
            let shown = &text[call.output.clone()];
            if !matches(shown, &output, call.has_figures) {
                let command = call.command;
                faults.insert(
                    0,
                    format!("{path:?}: `{command}` printed\n{output}and not\n{shown}\n"),
                );
                updated.replace_range(call.output.clone(), &output);
            }
        }
        if !faults.is_empty() && env::var_os("UPDATE_EXPECT").is_some() {
            fs::write(path, updated).unwrap();
            faults.clear();
        }
        faults
    }

    fn run(&self) -> String {
        let folder = TempDir::new().unwrap();
        for name in ["examples", "host-gen", "tests"] {
            if self.script.contains(&format!("{name}/")) {
                std::os::unix::fs::symlink(repository().join(name), folder.path().join(name))
                    .unwrap();
            }
        }
        let programs = Path::new(env!("CARGO_BIN_EXE_gramlet")).parent().unwrap();
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let output = Command::new("sh")
            .args(["-c", &self.script])
            .current_dir(folder.path())
            .env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()))
            .envs([("NO_COLOR", "1"), ("CARGO_TERM_COLOR", "never")])
            // Builds are kept between runs, but a project's images land in its own folder.
            .env_remove("CARGO_TARGET_DIR")
            .env("CARGO_BUILD_BUILD_DIR", cache.join("manual"))
            .env("XDG_CACHE_HOME", cache)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

/// As a terminal shows it.
fn tidy(output: &str) -> String {
    output.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn matches(shown: &str, output: &str, has_figures: bool) -> bool {
    let figures = Regex::new(r" *\b\d[\d.,]*").unwrap();
    let [shown, output] = [&tidy(shown), output].map(|text| {
        if has_figures { figures.replace_all(text, "0").into() } else { text.to_owned() }
    });
    let pattern = regex::escape(&shown).replace("\n…\n", "\n(?s:.*)").replace('…', ".*");
    Regex::new(&format!(r"\A{pattern}\z")).unwrap().is_match(&output)
}

#[test]
fn only_marked_parts_of_the_output_may_differ() {
    assert!(matches("a 1.5\n", "a  20\n", true) && !matches("a 1.5\n", "a 1x5\n", false));
    assert!(!matches("a 1\n", "b 1\n", true) && !matches("a\n", "a\nb\n", false));
    assert!(
        matches("a\n…\nd …\n", "a\nb\nc\nd e\n", false) && !matches("a …\n", "a b\nc\n", false)
    );
}
