//! The totals of a real receiver's log, by `std:gnss` and, if it is all text, by `std:nmea`.

use super::totals::{Parsers, in_every_saving};
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, PartialEq, Deserialize)]
struct Totals {
    gga: usize,
    rmc: usize,
    gga_sats_sum: u64,
    gga_sats_absent: usize,
    ubx_frames: usize,
}

pub fn check(parsers: &Parsers, log: &[u8], expected: Value) -> Result<()> {
    let expected = Totals::deserialize(expected)?;
    let hold = |grammar, log: &[u8]| parsers.hold(grammar, log, &expected, count);
    if expected.ubx_frames != 0 {
        return hold("gnss", log);
    }
    in_every_saving(log, |log| hold("gnss", log).and_then(|()| hold("nmea", log)))
}

/// Real logs have errors, which do not count.
fn count(results: &[Value]) -> Result<Totals> {
    let all = |variant| results.iter().filter_map(move |result| result["ok"].get(variant));
    let satellites = || all("Gga").map(|gga| gga["satellites"].as_u64());
    Ok(Totals {
        gga: all("Gga").count(),
        rmc: all("Rmc").count(),
        gga_sats_sum: satellites().flatten().sum(),
        gga_sats_absent: satellites().filter(Option::is_none).count(),
        ubx_frames: all("Ubx").count(),
    })
}
