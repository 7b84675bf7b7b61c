//! The `help` command.

use super::complete::shared;
use super::{NEW_LINE, pad, show};
use core::fmt::{self, Write};

const WORD: &[u8] = b"help";

/// Where a command's comment starts, unless its usage is longer.
const COMMENT_COLUMN: usize = 44;

/// Answers a line if it is `help`, alone or with the start of a command, and says whether it was.
///
/// `commands` is the generated `HELP`: a line for each command, with a tab between its usage and its comment.
pub fn help(commands: &str, line: &[u8], output: &mut impl Write) -> Result<bool, fmt::Error> {
    let line = line.trim_ascii();
    let topic = match line.get(WORD.len()..) {
        Some(rest @ ([] | [b' ', ..])) if shared(line, WORD) == WORD.len() => {
            rest.trim_ascii_start()
        }
        _ => return Ok(false),
    };
    let mut is_known = commands.is_empty();
    for entry in commands.as_bytes().split(|&byte| byte == b'\n') {
        if entry.is_empty() || shared(entry, topic) < topic.len() {
            continue;
        }
        let mut width = COMMENT_COLUMN;
        for part in entry.split(|&byte| byte == b'\t') {
            pad(COMMENT_COLUMN.saturating_sub(width), output)?;
            show(part, output)?;
            // Two blanks always part the comment from the usage.
            width = part.len().min(COMMENT_COLUMN - 2);
        }
        output.write_str(NEW_LINE)?;
        is_known = true;
    }
    if !is_known {
        output.write_str("no command starts with that\r\n")?;
    }
    Ok(!commands.is_empty())
}
