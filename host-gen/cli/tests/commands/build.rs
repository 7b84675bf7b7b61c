use crate::{Folder, names};
use std::fs;

#[test]
fn it_writes_two_files_into_a_new_directory() {
    let folder = Folder::new();
    folder.succeed("build console.gram -o out/parser");
    assert_eq!(names(folder.path("out/parser")), ["console.rs", "console.tables"]);
    let rust = folder.read("out/parser/console.rs");
    assert!(rust.contains("enum Command") && rust.contains("console.tables"), "{rust}");
}

#[test]
fn a_ready_made_grammar_is_named_without_its_prefix() {
    let folder = Folder::new();
    folder.succeed("build std:json -o out");
    assert_eq!(names(folder.path("out")), ["json.rs", "json.tables"]);
    folder.assert_fails("build std:jsno -o out", "`std:json`, ");
}

#[test]
fn options_change_the_code_but_not_the_blob() {
    let folder = Folder::new();
    let build = |options: &str| {
        folder.succeed(&format!("build console.gram -o out{options}"));
        ["out/console.rs", "out/console.tables"].map(|name| fs::read(folder.path(name)).unwrap())
    };
    let [plain_rust, plain_blob] = build("");
    for options in [" --serde", " --defmt", " --spare-ram 40"] {
        let [rust, blob] = build(options);
        assert!(rust != plain_rust && blob == plain_blob, "{options}");
    }
    assert_eq!(build(""), [plain_rust, plain_blob]);
}

#[test]
fn a_wrong_grammar_leaves_the_last_build() {
    let folder = Folder::new();
    folder.succeed("build console.gram -o out");
    let blob = fs::read(folder.path("out/console.tables")).unwrap();
    folder.write("console.gram", "start missing;");
    folder.assert_fails("build console.gram -o out", "no rule `missing`");
    assert_eq!(fs::read(folder.path("out/console.tables")).unwrap(), blob);
}

#[test]
fn a_failed_write_leaves_no_draft() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("out/console.tables")).unwrap();
    folder.assert_fails("build console.gram -o out", "cannot write");
    assert_eq!(names(folder.path("out")), ["console.tables"]);
}

#[test]
fn a_failure_between_the_two_files_leaves_the_first_as_it_was() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("out/console.rs")).unwrap();
    folder.assert_fails("build console.gram -o out", "cannot write");
    assert_eq!(names(folder.path("out")), ["console.rs"]);
    folder.write("out/console.tables", "old");
    folder.assert_fails("build console.gram -o out", "cannot write");
    assert_eq!(names(folder.path("out")), ["console.rs", "console.tables"]);
    assert_eq!(fs::read(folder.path("out/console.tables")).unwrap(), b"old");
}
