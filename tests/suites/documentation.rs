//! What the documentation shows works.

use gramlet_tests::form::Form;
use gramlet_tests::{files, repository};
use std::path::Path;

#[test]
fn every_grammar_in_the_documentation_compiles() {
    let mut blocks = 0;
    for page in [files("", "md"), files("docs", "md")].concat() {
        let text = fs_err::read_to_string(&page).unwrap().replace("\r\n", "\n");
        for block in text.split("```gram\n").skip(1) {
            let (grammar, _) = block.split_once("```").expect("the block ends");
            if let Err(diagnostics) = Form::interpreted(&page, grammar) {
                panic!("{diagnostics}");
            }
            blocks += 1;
        }
    }
    assert!(blocks > 0, "no page has a grammar");
}

/// The README's block that names this file in its first line.
fn file_in_readme(name: &str) -> String {
    let readme = fs_err::read_to_string(repository("README.md")).unwrap();
    let (_, rest) = readme.split_once(&format!("// {name}")).expect("the README has the file");
    rest.split_once("```").expect("the block ends").0.to_owned()
}

#[test]
fn the_readme_builds_and_parses_outside_the_checkout_in_both_forms_and_an_older_edition() {
    let (runtime, generator) = (repository("runtime"), repository("host-gen"));
    let manifest = format!(
        "[package]\nname = 'firmware'\nedition = '2021'\n[workspace]\n\
         [lints.rust]\nwarnings = 'deny'\n\
         [dependencies]\ngramlet.path = {runtime:?}\n\
         [build-dependencies]\ngramlet-gen.path = {generator:?}\n"
    );
    // The lock file holds it to the versions that are at hand with no network.
    let lock = fs_err::read_to_string(repository("Cargo.lock")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs_err::create_dir(folder.path().join("src")).unwrap();
    fs_err::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    fs_err::write(folder.path().join("Cargo.lock"), lock).unwrap();
    for name in ["console.gram", "build.rs", "src/main.rs"] {
        fs_err::write(folder.path().join(name), file_in_readme(name)).unwrap();
    }
    let run = || {
        let output = duct::cmd!(env!("CARGO"), "run", "--quiet", "--offline")
            .dir(folder.path())
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside"))
            .read()
            .unwrap();
        assert_eq!(
            Vec::from_iter(output.lines()),
            ["Led { index: 3, state: On }", "column 5: expected a number in 0..=7"]
        );
    };
    run();
    let folding = file_in_readme("build.rs").replace("::build", "::Config::new().fold(true).build");
    assert!(folding.contains("fold"));
    fs_err::write(folder.path().join("build.rs"), folding).unwrap();
    run();
}
