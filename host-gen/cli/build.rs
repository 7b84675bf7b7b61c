//! `gramlet new` embeds this folder, and a macro cannot tell Cargo of a file that is added to it.

fn main() {
    println!("cargo::rerun-if-changed=boards");
}
