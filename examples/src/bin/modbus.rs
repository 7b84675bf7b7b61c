//! A Modbus RTU server with 16 holding registers. Start it with
//! `cargo xtask console --example modbus`, and point a client at the port that it names.
//!
//! Silence ends a frame. The parser has no clock, so the board's timer says when to call `finish`.
#![no_std]
#![no_main]

mod modbus {
    gramlet::include_parser!("modbus");
}

use core::fmt;
use core::ops::Range;
use crc::{CRC_16_MODBUS, Crc};
use examples::board::{self, Serial};
use gramlet::heapless::Vec;
use modbus::{AddressRange, Parser, Request, RequestFunction as Function};

const UNIT: u8 = 1;
const BROADCAST: u8 = 0;
const REGISTERS: usize = 16;

/// The standard asks for 1,750 at this speed. USB adapters and emulators pause longer within a frame.
const SILENCE_MICROSECONDS: u32 = 20_000;

const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_MODBUS);

enum Exception {
    Function = 1,
    Address = 2,
    Value = 3,
}

/// What follows the function's code in a response.
type Answer = Vec<u8, { 1 + 2 * REGISTERS }>;

#[board::entry]
fn main() -> ! {
    examples::run(serve)
}

fn serve(serial: &mut Serial) -> fmt::Result {
    let (mut parser, mut registers) = (Parser::new(), [0; REGISTERS]);
    loop {
        // A response repeats the request's first two bytes: its unit and its function's code.
        let (mut next, mut head) = (Some(serial.read()), Vec::<u8, 2>::new());
        while let Some(byte) = next {
            _ = head.push(byte);
            // This can only be an error, and a server does not answer a damaged frame.
            parser.push(byte);
            next = serial.read_within(SILENCE_MICROSECONDS);
        }
        while let Some(result) = parser.finish() {
            match result {
                Ok(Request { unit: UNIT, function }) => {
                    respond(serial, head[1], obey(&mut registers, function));
                }
                Ok(Request { unit: BROADCAST, function }) => _ = obey(&mut registers, function),
                _ => {}
            }
        }
    }
}

fn obey(registers: &mut [u16; REGISTERS], function: Function) -> Result<Answer, Exception> {
    let pair = |words: [u16; 2]| words.into_iter().flat_map(u16::to_be_bytes).collect();
    match function {
        Function::ReadHoldingRegisters(range) => {
            let values = registers[places(range)?].iter().flat_map(|value| value.to_be_bytes());
            Ok([2 * range.quantity as u8].into_iter().chain(values).collect())
        }
        Function::WriteRegister(write) => {
            *registers.get_mut(usize::from(write.address)).ok_or(Exception::Address)? = write.value;
            Ok(pair([write.address, write.value]))
        }
        Function::WriteRegisters { range, values } => {
            if values.data.len() != 2 * usize::from(range.quantity) {
                return Err(Exception::Value);
            }
            let values = values.data.as_chunks().0.iter().map(|&bytes| u16::from_be_bytes(bytes));
            registers[places(range)?].iter_mut().zip(values).for_each(|(old, new)| *old = new);
            Ok(pair([range.start, range.quantity]))
        }
        _ => Err(Exception::Function),
    }
}

fn places(range: AddressRange) -> Result<Range<usize>, Exception> {
    let (start, quantity) = (usize::from(range.start), usize::from(range.quantity));
    match quantity {
        0 | 126.. => Err(Exception::Value),
        _ if start + quantity > REGISTERS => Err(Exception::Address),
        _ => Ok(start..start + quantity),
    }
}

fn respond(serial: &mut Serial, code: u8, answer: Result<Answer, Exception>) {
    let (code, answer) = match answer {
        Ok(answer) => (code, answer),
        Err(exception) => (code | 0x80, Answer::from_array([exception as u8])),
    };
    let mut sum = CRC.digest();
    for byte in [UNIT, code].into_iter().chain(answer) {
        sum.update(&[byte]);
        serial.write(byte);
    }
    sum.finalize().to_le_bytes().into_iter().for_each(|byte| serial.write(byte));
}
