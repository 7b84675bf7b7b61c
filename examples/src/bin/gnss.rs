//! Prints the positions that a GNSS receiver reports, in NMEA or in UBX. Play it a log with
//! `cargo xtask console --example gnss < receiver.log`.
//!
//! Positions arrive as exact integers, so a chip with no floating point loses no digit.
#![no_std]
#![no_main]

mod gnss {
    gramlet::include_parser!("gnss");
}

use core::fmt::{self, Write};
use examples::Scaled;
use examples::board::{self, Serial};
use gnss::{EastWest, Frame, Gga, NorthSouth, Parser, RtcmMessage, UbxMessage};

#[board::entry]
fn main() -> ! {
    examples::run(listen)
}

fn listen(serial: &mut Serial) -> fmt::Result {
    let mut parser = Parser::new();
    writeln!(serial, "Gramlet GNSS. Listening for NMEA, UBX and RTCM 3.")?;
    loop {
        match parser.push(serial.read()) {
            Some(Ok(Frame::Gga(gga))) => print(serial, "GGA", position(&gga))?,
            Some(Ok(Frame::Ubx(UbxMessage::NavPvt(it)))) => {
                let position = [it.latitude, it.longitude, it.altitude].map(i64::from);
                print(serial, "PVT", (it.fix_is_ok == 1).then_some(position))?;
            }
            Some(Ok(Frame::Rtcm(RtcmMessage::Message { number, .. }))) => {
                writeln!(serial, "RTCM {number}")?;
            }
            Some(Err(error)) => writeln!(serial, "error: {error}")?,
            Some(Ok(_)) | None => {}
        }
    }
}

/// Latitude, longitude and altitude in the units of UBX. A receiver with no fix leaves them empty.
fn position(gga: &Gga) -> Option<[i64; 3]> {
    gga.quality.filter(|&quality| quality != 0)?;
    let (latitude, longitude) = (gga.latitude?, gga.longitude?);
    let north = angle(latitude.degrees, latitude.minutes, latitude.billionths);
    let east = angle(longitude.degrees, longitude.minutes, longitude.billionths);
    Some([
        if gga.north_south? == NorthSouth::North { north } else { -north },
        if gga.east_west? == EastWest::East { east } else { -east },
        gga.altitude?.into(),
    ])
}

/// In 10⁻⁷ degrees, each of which is 6,000 billionths of a minute.
fn angle(degrees: u8, minutes: u8, billionths: Option<u32>) -> i64 {
    let minutes = i64::from(degrees) * 60 + i64::from(minutes);
    (minutes * 1_000_000_000 + i64::from(billionths.unwrap_or(0)) + 3000) / 6000
}

fn print(serial: &mut Serial, source: &str, position: Option<[i64; 3]>) -> fmt::Result {
    let Some([north, east, up]) = position else { return writeln!(serial, "{source} no fix") };
    writeln!(serial, "{source} {}, {} at {} m", Scaled(north, 7), Scaled(east, 7), Scaled(up, 3))
}
