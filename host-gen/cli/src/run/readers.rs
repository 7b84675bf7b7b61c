//! Decodes the tokens of a GLL or Earley parser. Each use of a reader gets a parser of its own, so
//! that values and limits are the runtime's.

use super::json::Json;
use crate::failure::Failure;
use crate::general::Problem;
use gramlet::{Parser, Tables};
use gramlet_gen::compile::compile;
use gramlet_gen::general::{Compiled, Mark, MarkId};
use gramlet_gen::grammar::{
    Alternative, Expression, ExpressionKind, Grammar, Lexeme, Name, Rule, RuleId, Token,
};
use std::collections::HashMap;
use std::fmt::Write;

/// A stream has no limit and is its own text, so it has none.
pub struct Readers(HashMap<MarkId, Tables<'static>>);

impl Readers {
    pub fn new(grammar: &Grammar, compiled: &Compiled) -> Result<Self, Failure> {
        let mut readers = HashMap::new();
        for (id, mark) in compiled.marks.iter_enumerated() {
            let Mark::Read { token, is_kept } = mark else { continue };
            if let Lexeme::Stream(_) = token.lexeme {
                continue;
            }
            // It serves until the process ends.
            let blob = compile(&alone(grammar, token, *is_kept))?.blob.leak();
            readers.insert(id, Tables::load(blob).expect("the generator writes a valid blob"));
        }
        Ok(Self(readers))
    }

    /// The value of a token's text, which starts at `offset` in the input.
    pub fn read(&self, mark: MarkId, mut text: &[u8], offset: usize) -> Result<Json, Problem> {
        let Some(&tables) = self.0.get(&mark) else {
            return Ok(Json::of(&String::from_utf8_lossy(text)));
        };
        let memory = vec![0; tables.memory_bytes()];
        let mut parser = Parser::untyped(tables, memory).expect("it has the memory that it needs");
        let outcome = match parser.advance(&mut text) {
            true => parser.take(),
            false => parser.finish(),
        };
        let value = outcome.expect("a document has a result").map_err(|error| {
            let mut words = String::new();
            error.explain(|piece| words.write_str(piece)).expect("a string takes any text");
            let expected = error.expected().map(String::from).collect();
            Problem { kind: error.kind().name(), offset, words, expected }
        })?;
        Ok(Json::of(&value))
    }
}

/// The grammar of one token. A label keeps its value from being the message.
fn alone(grammar: &Grammar, token: &Token, is_kept: bool) -> Grammar {
    let name = |text: &str| Name { text: text.into(), span: token.span };
    let expression = Expression { kind: ExpressionKind::Token(token.clone()), span: token.span };
    let label = (!is_kept).then(|| name("Read"));
    let alternatives = vec![Alternative { label, ..Alternative::bare(expression) }];
    let rule = Rule { name: name("token"), documentation: String::new(), alternatives };
    Grammar {
        skips: grammar.skips.clone(),
        ignore_case: grammar.ignore_case,
        ..Grammar::document(vec![rule].into(), RuleId::new(0), token.span)
    }
}
