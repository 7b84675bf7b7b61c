//! A console for people: a line editor with history, Tab completion, `help`, and errors that point
//! at their column. All of it comes from the grammar.
//!
//! [`Console`] joins the parts, each of which also works alone. The [`Editor`] has the only line
//! buffer, and firmware links nothing of what it does not use.

mod complete;
mod editor;
mod help;
mod history;
mod keys;
mod line;

pub use complete::complete;
pub use editor::{Editor, Event};
pub use help::help;

use crate::Error;
use crate::expected::Expectations;
use core::fmt::{self, Write};

const NEW_LINE: &str = "\r\n";

/// A parser that a console can drive: any that takes bytes and has no sink.
pub trait LineParser {
    /// What a command comes to.
    type Message<'a>
    where
        Self: 'a;
    /// What its errors keep.
    type Expectations: Expectations;

    /// Takes a byte or the end of input, and says whether that ends a message or is an error.
    #[doc(hidden)]
    fn judge(&mut self, byte: Option<u8>) -> Option<Result<(), Error<Self::Expectations>>>;

    /// The message that has just ended.
    #[doc(hidden)]
    fn judged(&mut self) -> Option<Self::Message<'_>>;

    /// Drops it instead.
    #[doc(hidden)]
    fn drop_judged(&mut self) {}
}

/// Leaves a parser as new, so that its offsets count from the start of the next line.
fn clear(parser: &mut impl LineParser) {
    while try_out(parser, None).is_some() {}
}

/// As `judge`, for input whose messages are not wanted.
fn try_out<P: LineParser>(
    parser: &mut P,
    byte: Option<u8>,
) -> Option<Result<(), Error<P::Expectations>>> {
    Some(parser.judge(byte)?.inspect(|()| parser.drop_judged()))
}

/// A console with a line of `LINE` bytes, and `HISTORY` bytes for earlier lines.
pub struct Console<P, const LINE: usize = 80, const HISTORY: usize = 80> {
    parser: P,
    editor: Editor<LINE, HISTORY>,
    help: &'static str,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    /// The prompt is due.
    Idle,
    Editing,
    /// The parser has had this many bytes of the line that was entered.
    Running(u8),
}

impl<P: LineParser, const LINE: usize, const HISTORY: usize> Console<P, LINE, HISTORY> {
    /// A console for a new parser. `help` is its module's `HELP`, or `""` to leave that word to the grammar.
    pub const fn new(parser: P, prompt: &'static str, help: &'static str) -> Self {
        Self { parser, editor: Editor::new(prompt), help, stage: Stage::Idle }
    }

    /// The parser.
    pub fn parser(&mut self) -> &mut P {
        &mut self.parser
    }

    /// Takes a byte from the terminal. Call [`next_command`](Self::next_command) until it gives
    /// `None` before each call of this, or the commands that are left are dropped.
    pub fn push(&mut self, byte: u8, output: &mut impl Write) -> fmt::Result {
        if !matches!(self.stage, Stage::Editing) {
            self.prompt(output)?;
        }
        match self.editor.push(byte, output)? {
            Some(Event::Tab) => complete(&mut self.parser, &mut self.editor, output),
            Some(Event::Cancel) => self.prompt(output),
            Some(Event::Enter) => {
                let is_help = help(self.help, self.editor.line(), output)?;
                self.stage = if is_help { Stage::Idle } else { Stage::Running(0) };
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// The next command of the line that was entered. When there is none, it explains any error and
    /// shows the prompt.
    #[inline(always)]
    pub fn next_command(
        &mut self,
        output: &mut impl Write,
    ) -> Result<Option<P::Message<'_>>, fmt::Error> {
        Ok(if self.run(output)? { self.parser.judged() } else { None })
    }

    /// Parses on, and says whether a message waits.
    #[inline(never)]
    fn run(&mut self, output: &mut impl Write) -> Result<bool, fmt::Error> {
        while let Stage::Running(taken) = self.stage {
            let byte = self.editor.line().get(usize::from(taken)).copied();
            self.stage = Stage::Running(taken.wrapping_add(byte.is_some().into()));
            match self.parser.judge(byte) {
                Some(Ok(())) => return Ok(true),
                Some(Err(error)) => explain(&error, &self.editor, output)?,
                None if byte.is_some() => continue,
                None => {}
            }
            self.stage = Stage::Idle;
        }
        if let Stage::Idle = self.stage {
            self.prompt(output)?;
        }
        Ok(false)
    }

    fn prompt(&mut self, output: &mut impl Write) -> fmt::Result {
        clear(&mut self.parser);
        self.stage = Stage::Editing;
        self.editor.begin(output)
    }
}

/// Points at an error in the line that was entered, and says what was expected. The parser must
/// have been new at the line's start.
pub fn explain<const LINE: usize, const HISTORY: usize>(
    error: &Error<impl Expectations>,
    editor: &Editor<LINE, HISTORY>,
    output: &mut impl Write,
) -> fmt::Result {
    let before = editor.line().iter().take(error.offset() as usize);
    let characters = editor.prompt().as_bytes().iter().chain(before);
    pad(characters.filter(|&&byte| line::starts_character(byte)).count(), output)?;
    output.write_str("^ ")?;
    error.explain(|words| output.write_str(words))?;
    output.write_str(NEW_LINE)
}

fn pad(blanks: usize, output: &mut impl Write) -> fmt::Result {
    (0..blanks).try_for_each(|_| output.write_str(" "))
}

/// Writes whole characters.
#[inline(never)]
fn show(text: &[u8], output: &mut impl Write) -> fmt::Result {
    output.write_str(crate::memory::as_text(text).unwrap_or_default())
}
