//! Runs a script of blobs and inputs, and prints every result. The host compiles this file too.
//!
//! A script is a list of blobs, each followed by a list of inputs. Lists, blobs and inputs start
//! with their length, as a little-endian `u16`.

use core::fmt::{self, Write};
use gramlet::{Outcome, Parser, Tables};

/// The largest blob. With the memories below, it must leave a stack in 16 KiB of RAM.
pub const BLOB_BYTES: usize = 9 * 1024;
/// The most memory that a blob may ask for.
pub const MEMORY_BYTES: usize = 1024;

const CHUNK_BYTES: usize = 32;

/// Both ends of a serial line.
pub trait Line: Write {
    /// The next byte of the script.
    fn read(&mut self) -> u8;
}

/// Runs a whole script. Each input goes to two parsers: by the byte, and by the chunk.
pub fn run(line: &mut impl Line) -> fmt::Result {
    let (mut blob, mut memories) = ([0; BLOB_BYTES], [[0; MEMORY_BYTES]; 2]);
    for index in 0..length(line) {
        let blob = &mut blob[..length(line)];
        blob.fill_with(|| line.read());
        let tables = Tables::load(blob).map_err(|_| fmt::Error)?;
        let parsers = memories.each_mut().map(|memory| Parser::untyped(tables, memory));
        let [Ok(mut pushed), Ok(mut fed)] = parsers else { return Err(fmt::Error) };
        for input in 0..length(line) {
            writeln!(line, "blob {index}, input {input}")?;
            let (mut left, mut chunk) = (length(line), [0; CHUNK_BYTES]);
            while left > 0 {
                let chunk = &mut chunk[..left.min(CHUNK_BYTES)];
                chunk.fill_with(|| line.read());
                left -= chunk.len();
                for &byte in &*chunk {
                    print(line, pushed.push(byte))?;
                }
                let mut rest = &*chunk;
                while print(line, fed.feed(&mut rest))? {}
            }
            while print(line, pushed.finish())? {}
            while print(line, fed.finish())? {}
        }
    }
    Ok(())
}

fn length(line: &mut impl Line) -> usize {
    u16::from_le_bytes([line.read(), line.read()]).into()
}

/// Says whether there was a result.
fn print(line: &mut impl Line, result: Option<Outcome<Tables>>) -> Result<bool, fmt::Error> {
    result.map_or(Ok(false), |result| writeln!(line, "{result:?}").map(|()| true))
}
