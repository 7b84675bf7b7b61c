//! The protocols that are tried, and which of their messages are sent.

/// A grammar, and its traffic.
pub struct Protocol {
    pub name: &'static str,
    /// A ready-made grammar, or a path from this package.
    pub grammar: &'static str,
    /// The bytes that end a message, if any do.
    pub terminators: &'static [u8],
    /// Whether a damaged count can take a terminator for data.
    pub has_counted_data: bool,
    /// Whether a message of the grammar is part of the traffic.
    pub sends: fn(&[u8]) -> bool,
}

impl Protocol {
    const fn lines(name: &'static str, grammar: &'static str) -> Self {
        Self { name, grammar, terminators: b"\r\n", has_counted_data: false, sends: |_| true }
    }

    const fn gnss(name: &'static str, sends: fn(&[u8]) -> bool) -> Self {
        Self { name, grammar: "std:gnss", terminators: b"", has_counted_data: true, sends }
    }

    /// Whether every intact message that follows an intact terminator must be delivered.
    pub fn is_promised(&self) -> bool {
        !self.terminators.is_empty() && !self.has_counted_data
    }
}

const INSTRUMENT: &str = "../../examples/grammars/instrument.gram";

pub static PROTOCOLS: [Protocol; 13] = [
    Protocol::lines("The console", "../../examples/grammars/console.gram"),
    Protocol::lines("`std:nmea`", "std:nmea"),
    Protocol::lines("`std:gcode`", "std:gcode"),
    Protocol { sends: |it| !holds(it, "#"), ..Protocol::lines("The SCPI instrument", INSTRUMENT) },
    Protocol {
        sends: |it| !holds(it, "+IPD") && !holds(it, "+QIRD"),
        ..Protocol::lines("`std:at`", "std:at")
    },
    Protocol::lines("Nested brackets", "grammars/nested.gram"),
    Protocol {
        terminators: b"\xC0",
        ..Protocol::lines("SLIP, with a CRC-16", "grammars/slip.gram")
    },
    Protocol { terminators: b"\0", ..Protocol::lines("COBS, with a CRC-16", "grammars/cobs.gram") },
    Protocol {
        has_counted_data: true,
        ..Protocol::lines("The instrument, with blocks", INSTRUMENT)
    },
    Protocol { has_counted_data: true, ..Protocol::lines("`std:at`, with socket data", "std:at") },
    Protocol::gnss("`std:gnss`, UBX", |it| it.starts_with(b"\xB5")),
    Protocol::gnss("`std:gnss`, RTCM 3", |it| it.starts_with(b"\xD3")),
    Protocol::gnss("`std:gnss`, those and NMEA", |_| true),
];

fn holds(message: &[u8], text: &str) -> bool {
    message.windows(text.len()).any(|it| it == text.as_bytes())
}
