//! The log of a fleet of sensors, with a remark on some rows.

use crate::bench::{choose, word};
use fastrand::Rng;

pub fn write(random: &mut Rng, bytes: &mut Vec<u8>) -> u32 {
    let [month, day, hour, minute] = [1..13, 1..29, 0..24, 0..60].map(|range| random.u8(range));
    let remark = match random.u8(..8) {
        0 | 1 => format!("\"{}, {}\"", word(random, 4..=12), word(random, 4..=12)),
        2 => format!("\"{} \"\"{}\"\"\"", word(random, 4..=10), word(random, 2..=8)),
        3 | 4 => word(random, 4..=12),
        _ => String::new(),
    };
    let fields = [
        format!("2025-{month:02}-{day:02}T{hour:02}:{minute:02}:00Z"),
        format!("{}-{}", word(random, 4..=8), random.u8(1..100)),
        format!("{:.2}", random.f64() * 60.0 - 15.0),
        format!("{:.1}", random.f64() * 100.0),
        random.u32(95_000..105_000).to_string(),
        choose(random, &["ok", "ok", "ok", "low battery", "fault"]).to_owned(),
        remark,
    ];
    bytes.extend((fields.join(",") + "\r\n").bytes());
    1
}
