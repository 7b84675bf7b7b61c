//! Generates a parser for each image.

fn main() {
    for name in ["bytes", "ll1", "ielr", "actions", "gll", "earley"] {
        gramlet_gen::build(format!("grammars/{name}.gram"));
    }
    println!("cargo::rustc-link-arg-bins=-Trig.ld");
}
