//! Listens to a GNSS receiver on the serial port, and prints a line for each frame.
//!
//! NMEA sentences and binary UBX packets share the wire. The parser finds where each begins, and
//! hands it over only when its checksum is right.
#![no_std]
#![no_main]

mod receiver {
    gramlet::include_parser!("receiver");
}

use core::fmt::{self, Write};
use examples::board::{self, Serial};
use receiver::{Frame, Packet, Parser, Sentence};

#[board::entry]
fn main() -> ! {
    examples::run(listen)
}

fn listen(serial: &mut Serial) -> fmt::Result {
    let mut parser = Parser::new();
    writeln!(serial, "Gramlet receiver. Listening for NMEA and UBX.")?;
    loop {
        match parser.push(serial.read()) {
            Some(Ok(Frame::Sentence { body })) => print_sentence(serial, body)?,
            Some(Ok(Frame::Packet { body })) => print_packet(serial, body)?,
            Some(Err(error)) => writeln!(serial, "error: {error}")?,
            None => {}
        }
    }
}

/// A receiver leaves fields empty until it has a fix, so most of them are options.
fn print_sentence(serial: &mut Serial, sentence: Sentence) -> fmt::Result {
    write!(serial, "NMEA")?;
    match sentence {
        Sentence::Zda { time, day, month, year } => {
            write!(serial, " ZDA")?;
            if let Some(year) = year {
                write!(serial, " year {year}")?;
            }
            if let (Some(month), Some(day)) = (month, day) {
                write!(serial, " month {month} day {day}")?;
            }
            if let Some(time) = time {
                let second = time.millisecond / 1000;
                write!(serial, " at {:02}:{:02}:{second:02}", time.hour, time.minute)?;
            }
        }
        Sentence::Hdt { heading } => {
            write!(serial, " HDT")?;
            if let Some(hundredths) = heading {
                write!(serial, " heading {}.{:02}", hundredths / 100, hundredths % 100)?;
            }
        }
        Sentence::Other => write!(serial, " other")?,
    }
    writeln!(serial)
}

fn print_packet(serial: &mut Serial, packet: Packet) -> fmt::Result {
    match packet {
        Packet::Ack { class, id } => writeln!(serial, "UBX ACK class {class} id {id}"),
        Packet::Other { length } => writeln!(serial, "UBX other, {length} bytes"),
    }
}
