//! Seeded input for the grammars in `tests/bench/breadth`.

pub mod cbor;
pub mod csv;
pub mod http;
pub mod modbus;
pub mod mqtt;
pub mod script;

use fastrand::Rng;

/// Adds some input, and says how many messages that is.
pub type Writer = fn(&mut Rng, &mut Vec<u8>) -> u32;

/// At least `length` bytes, and the number of their messages.
pub fn generate(write: Writer, length: usize) -> (Vec<u8>, u32) {
    let (mut random, mut bytes, mut messages) = (Rng::with_seed(1), Vec::new(), 0);
    while bytes.len() < length {
        messages += write(&mut random, &mut bytes);
    }
    (bytes, messages)
}

/// Some items, with a separator between them.
fn list(count: usize, separator: &str, item: impl FnMut() -> String) -> String {
    Vec::from_iter(std::iter::repeat_with(item).take(count)).join(separator)
}
