//! Generates Gramlet's parser, and links both images for the rig.

fn main() {
    gramlet_gen::build("../../../examples/grammars/console.gram");
    println!("cargo::rustc-link-arg-bins=-Trig.ld");
}
