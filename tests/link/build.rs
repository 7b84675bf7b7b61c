//! Generates the parsers of the images.

fn main() {
    let config = gramlet_gen::Config::new().fold(cfg!(feature = "folded"));
    config.build("../../examples/grammars/console.gram");
    config.build("../../examples/grammars/receiver.gram");
    config.defmt(true).serde(true).build("../grammars/device.gram");
    config.build("../grammars/notes.gram");
    config.build("../grammars/packets.gram");
    config.build("../grammars/readings.gram");
    config.build("../grammars/upload.gram");
    config.build("../tokens/grammars/calculator.gram");
    config.build("../tokens/grammars/nest.pgen");
    // They tell which function calls which, on any processor.
    println!("cargo::rustc-link-arg-bins=--emit-relocs");
}
