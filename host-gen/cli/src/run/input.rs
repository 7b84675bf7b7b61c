//! Reads the input piece by piece, as it arrives.

use super::excerpt::BYTES_AFTER;
use super::printer::Printer;
use crate::failure::Failure;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

const BUFFER_BYTES: usize = 64 << 10;

/// A shorter file is over before anyone wonders how far it has got.
const LONG_FILE_BYTES: u64 = 4 << 20;

pub struct Input<'p> {
    path: &'p Path,
    reader: Box<dyn Read>,
    /// The size of a file, whose bytes are all there already.
    length: Option<u64>,
    chunk: usize,
}

impl<'p> Input<'p> {
    pub fn open(path: &'p Path, chunk: Option<NonZeroUsize>) -> Result<Self, Failure> {
        let reader = open(path).map_err(|error| Failure::reading(path.display(), &error))?;
        let file = path.metadata().ok().filter(|it| path != "-" && it.is_file());
        let chunk = chunk.map_or(BUFFER_BYTES, NonZeroUsize::get);
        Ok(Self { path, reader, length: file.map(|it| it.len()), chunk })
    }

    /// Gives `feed` the input in chunks, for as long as the output takes results.
    pub fn read(
        mut self,
        printer: &mut Printer,
        mut feed: impl FnMut(&[u8], &mut Printer),
    ) -> Result<(), Failure> {
        let progress = self.progress();
        printer.make_room_for(&progress);
        // A file is parsed a little behind its reading, so that no error's line is cut short.
        let lag = if self.length.is_some() { BYTES_AFTER } else { 0 };
        let (mut buffer, mut held) = (vec![0; BUFFER_BYTES], 0);
        // Flushing before each read shows the results of a serial port or a keyboard at once.
        while printer.flush() {
            let length = match self.reader.read(&mut buffer[held..]) {
                Ok(length) => length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Failure::reading(self.path.display(), &error)),
            };
            let end = held + length;
            printer.remember(&buffer[held..end]);
            held = if length == 0 { 0 } else { lag.min(end) };
            buffer[..end - held].chunks(self.chunk).for_each(|piece| feed(piece, printer));
            buffer.copy_within(end - held..end, 0);
            if length == 0 {
                break;
            }
            progress.inc(length as u64);
        }
        progress.finish_and_clear();
        Ok(())
    }

    /// A bar on standard error, which shows only on a terminal.
    fn progress(&self) -> ProgressBar {
        let Some(length @ LONG_FILE_BYTES..) = self.length else { return ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}, {eta} left");
        ProgressBar::new(length)
            .with_style(style.expect("the template is right"))
            .with_finish(ProgressFinish::AndClear)
    }
}

/// The whole input, or one byte more than `most` if it is longer.
pub fn read_whole(path: &Path, most: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    open(path)
        .and_then(|input| input.take(most as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Failure::reading(path.display(), &error))?;
    Ok(bytes)
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
