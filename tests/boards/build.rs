//! Generates the parser whose messages are logged.

fn main() {
    gramlet_gen::Config::new().defmt(true).build("../grammars/device.gram");
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rustc-link-arg-bins=-Tdefmt.x");
}
