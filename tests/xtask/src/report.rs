//! Opens pages of `gramlet report` in Chromium, and follows their links.
//!
//! The pages and their screenshots stay in `target/reports`.

use crate::install::{self, CLIENTS, Tool};
use crate::process::show;
use crate::steps::Steps;
use crate::{gramlet, paths, yacc};
use anyhow::{Context, Result};
use std::path::Path;
use std::time::Instant;

/// A name, a grammar, and text that its page must show.
const PAGES: [(&str, &str, &[&str]); 4] = [
    ("console", "examples/grammars/console.gram", &["Switch a LED.", "a number in 0..=7"]),
    ("xpath", "std:xpath", &["One step of a path."]),
    ("notation", "host-gen/cli/tests/commands/report/notation.gram", &["in any order"]),
    (
        "markup",
        "host-gen/cli/tests/commands/report/markup.gram",
        &[
            "A </script> <b>comment</b> &amp; </code><iframe>",
            "<img src=x onerror=alert(2)>",
            r#""</script><script>alert(1)</script>""#,
            r#""</svg><img src=x>""#,
            "</dd><img src=x>",
        ],
    ),
];

/// The packages whose yacc grammars have a page, and text that it must show.
const PACKAGES: [(&str, &str); 2] =
    [("gawk", "shift/reduce conflict on"), ("postgresql-15", "too large")];

/// The pages of the repository's grammars, or with a `fetcher`, those of real yacc grammars.
pub fn run(fetcher: Option<&Path>) -> Result<()> {
    install::tools([Tool::Chromium])?;
    // Only the real grammars are large enough for their times to matter.
    let gramlet = if fetcher.is_some() { gramlet::optimised() } else { gramlet::unoptimised() }?;
    let mut steps = Steps::default();
    match fetcher {
        None => PAGES.iter().for_each(|(name, grammar, texts)| {
            steps.run(&format!("the page of {name}"), || visit(&gramlet, name, grammar, texts));
        }),
        Some(fetcher) => PACKAGES.iter().for_each(|&(package, text)| {
            steps.run(&format!("the page of {package}"), || {
                let grammar = yacc::GRAMMARS.iter().find(|it| it.package == package);
                let path = grammar.context("an unknown package")?.fetch(fetcher)?;
                visit(&gramlet, package, &path, &[text])
            });
        }),
    }
    steps.finish()
}

fn visit(gramlet: &Path, name: &str, grammar: &str, texts: &[&str]) -> Result<()> {
    let page = paths::output("reports")?.join(format!("{name}.html"));
    let start = Instant::now();
    show(&duct::cmd!(gramlet, "report", grammar, "--output", &page).dir(paths::root()))?;
    let kilobytes = fs_err::metadata(&page)?.len() / 1000;
    eprintln!("{kilobytes} KB were written in {:.1?}", start.elapsed());

    let (script, chromium) = (format!("{CLIENTS}/report_browser.py"), which::which("chromium")?);
    let arguments = [script.into(), chromium.to_string_lossy(), page.to_string_lossy()];
    show(&install::python(arguments.iter().map(|it| &**it).chain(texts.iter().copied()))?)
}
