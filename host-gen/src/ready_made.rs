//! The grammars that come with the generator. `std:NAME` stands for one wherever a path can.

use crate::diagnostic::{Diagnostic, nearest};
use std::path::Path;

const PREFIX: &str = "std:";

const GRAMMARS: [(&str, &str); 8] = [
    ("at", include_str!("../std/at.gram")),
    ("gcode", include_str!("../std/gcode.gram")),
    ("gnss", include_str!("../std/gnss.gram")),
    ("json", include_str!("../std/json.gram")),
    ("modbus", include_str!("../std/modbus.gram")),
    ("nmea", include_str!("../std/nmea.gram")),
    ("scpi", include_str!("../std/scpi.gram")),
    ("xpath", include_str!("../std/xpath.gram")),
];

/// The `NAME` of a path that has the form `std:NAME`, whether or not there is such a grammar.
pub fn name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix(PREFIX)
}

/// The text of the grammar with this name.
pub fn text(name: &str) -> Result<&'static str, Diagnostic> {
    let found = GRAMMARS.iter().find(|(known, _)| *known == name);
    found.map(|&(_, text)| text).ok_or_else(|| {
        let names = GRAMMARS.map(|(known, _)| known);
        let known = names.map(|known| format!("`{PREFIX}{known}`"));
        Diagnostic::error(format!("there is no ready-made grammar `{PREFIX}{name}`"))
            .note(format!("the ready-made grammars are {}", known.join(", ")))
            .help_if(nearest(name, names).map(|other| format!("did you mean `{PREFIX}{other}`?")))
    })
}
