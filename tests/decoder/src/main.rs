//! Prints the defmt frames on standard input, by the table in the image that the argument names.

use defmt_decoder::{DecodeError, Table};
use std::error::Error;
use std::io::Read;

fn main() -> Result<(), Box<dyn Error>> {
    let image = std::fs::read(std::env::args_os().nth(1).ok_or("name an image")?)?;
    let table = Table::parse(&image)?.ok_or("the image does not use defmt")?;
    let (mut decoder, mut frames) = (table.new_stream_decoder(), Vec::new());
    std::io::stdin().read_to_end(&mut frames)?;
    decoder.received(&frames);
    loop {
        match decoder.decode() {
            Ok(frame) => println!("{}", frame.display(false)),
            Err(DecodeError::UnexpectedEof) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}
