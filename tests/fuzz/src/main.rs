//! One program for libFuzzer, whose target `GRAMLET_FUZZ` names. A panic, a hang or a flood of
//! memory is a finding.
#![no_main]

mod blob;
mod grammar;
mod input;

use libfuzzer_sys::fuzz_target;
use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("GRAMLET_FUZZ").unwrap_or_default().as_str() {
        "gram" => |data| grammar::generate("fuzz.gram", data),
        "yacc" => |data| grammar::generate("fuzz.y", data),
        "pgen" => |data| grammar::generate("fuzz.pgen", data),
        "blob" => blob::load_and_run,
        "input" => input::compare_methods,
        other => panic!("there is no target `{other}`"),
    });

fuzz_target!(|data: &[u8]| TARGET(data));
