//! The functions that the header declares. Each relies on C to keep the promises written there.

use crate::export::{Export, Slice};
use crate::parser::{self, Parser};
use crate::{ENTRIES, ERROR_WORDS, PARSER_WORDS, symbol, twins};
use core::fmt::{self, Write};
use core::mem::{ManuallyDrop, MaybeUninit};
use core::slice;
use gramlet::ErrorKind;

const fn fits<T>(words: usize) -> bool {
    size_of::<T>() <= size_of::<u32>() * words && align_of::<T>() <= align_of::<u32>()
}

const _: () = assert!(fits::<Parser>(PARSER_WORDS) && fits::<parser::Error>(ERROR_WORDS));

#[repr(u8)]
enum Status {
    Nothing,
    Message,
    Error,
}

#[repr(C)]
struct Outcome {
    message: MaybeUninit<twins::Message>,
    error: MaybeUninit<Error>,
}

#[repr(C)]
struct Error {
    offset: u64,
    line: u32,
    column: u32,
    kind: u8,
    opaque: Opaque,
}

#[repr(C)]
union Opaque {
    error: ManuallyDrop<parser::Error>,
    words: [u32; ERROR_WORDS],
}

impl Error {
    fn new(error: parser::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Range => 1,
            ErrorKind::Length => 2,
            ErrorKind::Checksum => 3,
            ErrorKind::Depth => 4,
            _ => 0,
        };
        let (offset, line, column) = (error.offset(), error.line(), error.column());
        Self { offset, line, column, kind, opaque: Opaque { error: ManuallyDrop::new(error) } }
    }

    fn original(&self) -> &parser::Error {
        // SAFETY: C hands back only errors that `new` has made.
        unsafe { &self.opaque.error }
    }
}

fn deliver(
    result: Option<Result<impl Export<Twin = twins::Message>, parser::Error>>,
    outcome: &mut Outcome,
) -> Status {
    match result {
        None => Status::Nothing,
        Some(Ok(message)) => {
            outcome.message.write(message.export());
            Status::Message
        }
        Some(Err(error)) => {
            outcome.error.write(Error::new(error));
            Status::Error
        }
    }
}

#[unsafe(export_name = symbol!("init"))]
extern "C" fn init(parser: &mut MaybeUninit<Parser>) {
    parser.write(Parser::new());
}

#[unsafe(export_name = symbol!("push"))]
extern "C" fn push(parser: &mut Parser, byte: u8, outcome: &mut Outcome) -> Status {
    deliver(parser.push(byte), outcome)
}

#[unsafe(export_name = symbol!("feed"))]
unsafe extern "C" fn feed(parser: &mut Parser, input: &mut Slice, outcome: &mut Outcome) -> Status {
    let (data, length) = (input.data, input.length);
    // SAFETY: C promises that many bytes. Only where there are none may the pointer be null.
    let mut rest = if length == 0 { &[] } else { unsafe { slice::from_raw_parts(data, length) } };
    let status = deliver(parser.feed(&mut rest), outcome);
    *input = Slice { data: data.wrapping_add(length - rest.len()), length: rest.len() };
    status
}

#[unsafe(export_name = symbol!("finish"))]
extern "C" fn finish(parser: &mut Parser, outcome: &mut Outcome) -> Status {
    deliver(parser.finish(), outcome)
}

#[unsafe(export_name = symbol!("reset"))]
extern "C" fn reset(parser: &mut Parser) {
    parser.reset();
}

#[unsafe(export_name = symbol!("discard"))]
extern "C" fn discard(parser: &mut Parser) {
    parser.discard();
}

#[unsafe(export_name = symbol!("enter"))]
extern "C" fn enter(parser: &mut Parser, entry: usize) -> bool {
    ENTRIES.get(entry).map(|&entry| parser.enter(entry)).is_some()
}

#[unsafe(export_name = symbol!("is_idle"))]
extern "C" fn is_idle(parser: &Parser) -> bool {
    parser.is_idle()
}

#[unsafe(export_name = symbol!("error_text"))]
unsafe extern "C" fn error_text(error: &Error, buffer: *mut MaybeUninit<u8>, size: usize) -> usize {
    // SAFETY: C promises that much room. Only where there is none may the pointer be null.
    let room = if size == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(buffer, size) } };
    let mut text = Truncated { room, length: 0 };
    // `Truncated` never fails.
    let _ = write!(text, "{}", error.original());
    if let Some(end) = text.room.get_mut(text.length.min(size.saturating_sub(1))) {
        end.write(0);
    }
    text.length
}

/// Keeps the text that fits, and counts all of it.
struct Truncated<'a> {
    room: &'a mut [MaybeUninit<u8>],
    length: usize,
}

impl Write for Truncated<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (place, byte) in self.room.iter_mut().skip(self.length).zip(text.bytes()) {
            place.write(byte);
        }
        self.length += text.len();
        Ok(())
    }
}

#[unsafe(export_name = symbol!("error_expected"))]
extern "C" fn error_expected(error: &Error, index: usize, text: &mut MaybeUninit<Slice>) -> bool {
    error.original().expected().nth(index).map(|words| text.write(words.export())).is_some()
}

#[unsafe(export_name = symbol!("error_code"))]
extern "C" fn error_code(
    error: &Error,
    number: &mut MaybeUninit<i16>,
    text: &mut MaybeUninit<Slice>,
) -> bool {
    let Some(code) = error.original().code() else { return false };
    number.write(code.number);
    text.write(code.text.export());
    true
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        /// Nothing defines it, so a program that links has no path to a panic.
        safe fn gramlet_panic_is_reachable() -> !;
    }
    gramlet_panic_is_reachable()
}
