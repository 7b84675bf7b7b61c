//! Turns the forest of `levels.gram` into postfix code.

use crate::operations::operation;
use crate::xpath::{TABLES, Token, named};
use gramlet::general::{self, Event, Tables, Trees};
use xpath_bench::Postfix;

static mut ARENA: [u32; 8 << 10] = [0; _];

/// It loads its tables at the first token, as a static must be constant.
pub struct Parser(Option<general::Parser<'static, &'static mut [u32]>>);

impl Parser {
    pub const fn new() -> Self {
        Self(None)
    }

    pub fn reset(&mut self) {
        self.0.iter_mut().for_each(general::Parser::reset);
    }
}

/// Gives the parser a token, or with `None` the end of the line. Says whether it fits.
pub fn take(parser: &mut Parser, code: &mut Postfix, token: Option<Token>) -> bool {
    if parser.0.is_none() {
        // SAFETY: There is one parser, and it comes here until it has the arena.
        let arena = unsafe { (&raw mut ARENA).as_mut_unchecked() };
        parser.0 = Tables::load(TABLES).ok().map(|it| general::Parser::new(it, &mut arena[..]));
    }
    let report = |event: Event| {
        if let Some(operation) = named(event.symbol).and_then(operation) {
            code.emit(operation);
        }
    };
    match (&mut parser.0, token) {
        (Some(parser), Some(token)) => parser.push(token).is_ok(),
        (Some(parser), None) => parser.finish().is_ok_and(|mut forest| {
            forest.trees() == Trees::Exactly(1) && forest.tree(0, report) == Ok(true)
        }),
        (None, _) => false,
    }
}
