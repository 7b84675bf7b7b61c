//! `gramlet new`. `cargo xtask package` builds and runs what it writes.

use crate::{Folder, names};
use std::fs;
use std::path::Path;
use std::process::Stdio;

#[test]
fn every_board_of_the_repository_is_copied_whole() {
    let (folder, mut count) = (Folder::new(), 0);
    let boards = gramlet_tests::repository("boards");
    for name in names(&boards) {
        let (original, name) = (boards.join(&name), name.as_str());
        let manifest = fs::read_to_string(original.join("Cargo.toml")).unwrap_or_default();
        if manifest.contains("[package.metadata.board]") {
            let outcome = folder.call(&format!("new all/{name} --board {name}"));
            assert_eq!(
                outcome.status,
                Some(0),
                "link it in host-gen/cli/boards: {}",
                outcome.stderr
            );
            assert_eq!(names(folder.path(&format!("all/{name}/boards/{name}"))), names(&original));
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn it_overwrites_nothing() {
    let folder = Folder::new();
    fs::create_dir(folder.path("lamp")).unwrap();
    folder.write("lamp/build.rs", "mine");
    folder.write("file", "mine");
    folder.assert_fails("new lamp --board microbit", "`lamp` already exists");
    folder.assert_fails("new file --board microbit", "`file` already exists");
    assert_eq!(names(folder.path("lamp")), ["build.rs"]);
    assert_eq!([folder.read("lamp/build.rs"), folder.read("file")], ["mine", "mine"]);
}

#[test]
fn a_wrong_call_leaves_nothing() {
    let folder = Folder::new();
    for name in ["1lamp", "la.mp", "la\"mp", "fn", "test", "build", "gramlet"] {
        folder.assert_fails(&format!("new {name} --board microbit"), "cannot name a package");
    }
    folder.assert_fails("new .. --board microbit", "names no package");
    folder.assert_fails("new lamp --board toaster", "microbit");
    folder.assert_fails("new lamp --board microbit --source .", "no crate `gramlet`");
    assert_eq!(names(folder.path("")), ["console.gram"]);
}

#[test]
fn the_source_is_a_folder_or_a_url() {
    let folder = Folder::new();
    for name in ["runtime", "host-gen"] {
        fs::create_dir_all(folder.path(&format!("it's/{name}"))).unwrap();
        folder.write(&format!("it's/{name}/Cargo.toml"), "");
    }
    let generator = |project: &str, source: &str, key: &str| {
        folder.call(&format!("new {project} --board microbit --source {source}"));
        let manifest: toml_edit::DocumentMut =
            folder.read(&format!("{project}/Cargo.toml")).parse().unwrap();
        manifest["workspace"]["dependencies"]["gramlet-gen"][key].as_str().unwrap().to_owned()
    };
    let path = folder.path("it's/host-gen").canonicalize().unwrap();
    assert_eq!(Path::new(&generator("near", "it's", "path")), path);
    assert_eq!(generator("far", "file:///gramlet", "git"), "file:///gramlet");
}

#[test]
fn it_says_to_install_a_missing_emulator() {
    let folder = Folder::new();
    let mut new = folder.command("new lamp --board microbit");
    let output = new.env("PATH", "").env("CARGO", env!("CARGO")).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("recommends qemu-system-arm`"));
    folder.assert_fails("emulate qemu-system-none -M board", "install QEMU");
}

#[test]
fn piped_input_reaches_the_emulator_and_ends_in_control_d() {
    let folder = Folder::new();
    folder.write("input", "led");
    let input = Stdio::from(fs::File::open(folder.path("input")).unwrap());
    let output = folder.command("emulate cat -u").stdin(input).output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"led\x04"[..]));
    folder.assert_fails("emulate false", "`false` ended with");
}
