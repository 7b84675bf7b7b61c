//! Turns the examples' grammars into parsers.

fn main() {
    gramlet_gen::build("grammars/busy.gram");
    gramlet_gen::build("grammars/calc.gram");
    gramlet_gen::build("grammars/config.gram");
    gramlet_gen::build("grammars/console.gram");
    gramlet_gen::build("grammars/instrument.gram");
    gramlet_gen::build("grammars/lamp.gram");
    gramlet_gen::build("grammars/pins.gram");
    gramlet_gen::build("grammars/receiver.gram");
    gramlet_gen::build("grammars/spoken.gram");
    gramlet_gen::build("std:at");
    gramlet_gen::build("std:gcode");
    gramlet_gen::build("std:gnss");
    gramlet_gen::build("std:modbus");

    // Each board's start-up crate supplies a linker script of this name.
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
}
