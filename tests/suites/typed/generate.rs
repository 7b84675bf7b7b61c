//! Generates the parsers of this suite. The build scripts of `tests` and `tests/forms` both call it,
//! so the suite runs on tables in one package and on folded code in the other.

use gramlet_gen::Config;
use std::path::Path;

pub fn parsers(repository: &Path, fold: bool) {
    println!("cargo::rustc-env=IS_FOLDED={fold}");
    let config = Config::new().serde(true).fold(fold);
    for example in
        ["calc", "config", "console", "instrument", "printer", "nmea", "receiver", "sensor"]
    {
        config.build(repository.join(format!("examples/grammars/{example}.gram")));
    }
    for grammar in ["device", "letter", "notes", "upload"] {
        config.build(repository.join(format!("tests/grammars/{grammar}.gram")));
    }
    config.spare_ram(64).build(repository.join("tests/grammars/roomy_device.gram"));
}
