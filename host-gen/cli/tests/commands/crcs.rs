//! Every CRC gives the check value that its catalogue lists, and the sums of a library.

use crate::Folder;
use gramlet_gen::grammar::{Checksum, Crc};

fn crcs() -> impl Iterator<Item = (&'static str, Crc)> {
    Checksum::all().filter_map(|(name, checksum)| match checksum {
        Checksum::Crc(crc) => Some((name, crc)),
        Checksum::Sum(_) => None,
    })
}

/// A folder with `all.gram`, whose lines are the name of a CRC, its body and its value.
fn folder(body: &str) -> Folder {
    let alternative = |(name, _)| format!(r#""{name}:" sum:{name}({body}) "=" u32(equals = sum)"#);
    let alternatives = Vec::from_iter(crcs().map(alternative)).join("|");
    let folder = Folder::new();
    folder.write("all.gram", format!("messages line until EOL; line = {alternatives};"));
    folder
}

#[test]
fn every_crc_gives_its_check_value_and_no_other() {
    let folder = folder("/[0-9]+/");
    let lines =
        |(name, Crc { check, .. })| format!("{name}:123456789={check}\n{name}:123456780={check}\n");
    folder.write("input", String::from_iter(crcs().map(lines)));
    for chunk in [1, 7, 4096] {
        let outcome = folder.call(&format!("run all.gram input --json --chunk {chunk}"));
        let results: Vec<_> = outcome.stdout.lines().collect();
        assert_eq!(results.len(), 2 * crcs().count(), "{}", outcome.stderr);
        for ((name, _), [right, wrong]) in crcs().zip(results.as_chunks().0) {
            assert!(right.contains(r#""ok""#), "{name}: {right}");
            assert!(wrong.contains(r#""checksum""#), "{name}: {wrong}");
        }
    }
}

/// The sampler takes its sums from the crate `crc`, and warns of an alternative that it cannot cover.
#[test]
fn every_crc_of_a_run_long_enough_for_a_table_agrees_with_a_library() {
    let folder = folder("text(/[!-<]{24,}/, max = 60)");
    folder.write("input", folder.succeed("sample all.gram"));
    for chunk in [1, 17, 4096] {
        let results = folder.succeed(&format!("run all.gram input --chunk {chunk}"));
        assert!(results.lines().count() >= crcs().count());
    }
}
