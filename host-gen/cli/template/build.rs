//! Turns the grammar into a parser, and picks the linker script.

fn main() {
    gramlet_gen::build("console.gram");
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
}
