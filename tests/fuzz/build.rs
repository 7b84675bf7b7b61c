//! Generates the parser whose types other blobs are loaded into.

fn main() {
    gramlet_gen::build("../grammars/device.gram");
}
