//! Properties that hold for any input. Every seed is fixed, so a failure repeats.
//!
//! `docs/testing.md` says how to try more random grammars, or others.

mod binary;
mod blobs;
mod cuts;
mod differential;
mod floats;
mod folding;
mod frames;
mod integers;
mod nesting;
mod reading;
mod streams;
mod strings;
mod units;

use gramlet_tests::batch::Batch;
use std::panic::{RefUnwindSafe, catch_unwind};

/// Tests the random grammar of each seed. `compare` gives how many messages were right.
fn for_each_seed(usual_count: u64, compare: impl Fn(u64) -> usize + RefUnwindSafe) {
    let seeds = Batch::chosen().seeds(usual_count);
    let count = seeds.clone().count();
    let (mut messages, mut failed_seeds) = (0, Vec::new());
    for seed in seeds {
        match catch_unwind(|| compare(seed)) {
            Ok(right) => messages += right,
            Err(_) => failed_seeds.push(seed),
        }
    }
    assert!(failed_seeds.is_empty(), "{} seeds failed: {failed_seeds:?}", failed_seeds.len());
    assert!(messages > 3 * count, "only {messages} messages were right, which proves little");
}
