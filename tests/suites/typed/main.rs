//! Generated parsers, as firmware uses them. `generate.rs` makes them, in each form.

mod actions;
mod codes;
mod controls;
mod loading;
mod offsets;
mod streams;
mod values;

mod console {
    gramlet::include_parser!("console");
}

mod device {
    gramlet::include_parser!("device");
}

mod instrument {
    gramlet::include_parser!("instrument");
}

mod nmea {
    gramlet::include_parser!("nmea");
}

mod receiver {
    gramlet::include_parser!("receiver");
}

mod roomy_device {
    gramlet::include_parser!("roomy_device");
}

const CONSOLE: &str = include_str!("../../../examples/grammars/console.gram");
const DEVICE: &str = include_str!("../../grammars/device.gram");
const NMEA: &str = include_str!("../../../examples/grammars/nmea.gram");
const RECEIVER: &str = include_str!("../../../examples/grammars/receiver.gram");
