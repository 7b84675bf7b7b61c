//! Turns the concrete tree of `levels.gram` into postfix code.

use crate::operations::operation;
use crate::xpath::{Parser, Token};
use xpath_bench::Postfix;

/// Gives the parser a token, or with `None` the end of the line. Says whether it fits.
pub fn take(parser: &mut Parser, code: &mut Postfix, token: Option<Token>) -> bool {
    let report = |event| {
        if let Some(operation) = operation(event) {
            code.emit(operation);
        }
    };
    match token {
        Some(token) => parser.push(token, (), report).is_ok(),
        None => parser.finish((), report).is_ok(),
    }
}
