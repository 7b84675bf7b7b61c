//! Lets the images that depend on the rig find its linker scripts, and links its own with one.

fn main() {
    let is_riscv = std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|it| it == "riscv32");
    let script = if is_riscv { "rv32.ld" } else { "rig.ld" };
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg-bins=-T{script}");
    println!("cargo::rerun-if-changed={script}");
    println!("cargo::rerun-if-changed=sections.ld");
}
