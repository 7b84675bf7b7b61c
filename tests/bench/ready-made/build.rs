//! Generates a parser for each image.

fn main() {
    let config = gramlet_gen::Config::new().fold(cfg!(feature = "folded"));
    for grammar in ["std:nmea", "std:gcode", "../../../examples/grammars/instrument.gram"] {
        config.build(grammar);
    }
    println!("cargo::rustc-link-arg-bins=-Trig.ld");
}
