//! `header("SOURce<channel>:VOLTage[:LEVel]?")`, which is written out as a choice of its spellings.

use super::errors::beyond_limit;
use super::lexer::is_word;
use super::syntax::{Argument, Value};
use super::tokens::Tokens;
use super::{limits, reader};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    DefaultKind, DefaultValue, Expression, ExpressionKind, HeaderPart, Lexeme, Name, Numeral,
    Radix, Reading, Repeat, Scalar, Token,
};
use std::collections::BTreeSet;
use std::str::Chars;

const EXAMPLE: &str = r#"for example, `header("OUTPut<channel>[:STATe]?", channel = 1..=4)`"#;

pub fn read(
    arguments: &[Argument],
    span: Span,
    tokens: &mut Tokens<'_>,
) -> Result<Expression, Diagnostic> {
    let [written @ Argument { key: None, .. }, ranges @ ..] = arguments else {
        return Err(
            Diagnostic::at(span, "`header` needs a literal as its first option").help(EXAMPLE)
        );
    };
    let text = String::from_utf8_lossy(written.literal()?);
    let is_suffix = |key: &Name| text.contains(&format!("<{}>", key.text));
    if let Some(stray) = ranges.iter().find(|it| !it.key.as_ref().is_some_and(is_suffix)) {
        let suffixes = text.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0));
        let key = stray.key.as_ref().map_or("", |key| &key.text);
        let error = Diagnostic::at(stray.span, "this is the range of no suffix").help(EXAMPLE);
        return Err(error.suggest(key, suffixes));
    }
    // A suffix can always be left out.
    let text = text.replace('<', "[<").replace('>', ">]");
    let mut header = Header { ranges, span: written.span, tokens };
    if text.matches('[').count() > limits::NESTING {
        return Err(beyond_limit(span, "this header has too many optional parts", limits::NESTING));
    }
    let spellings = header.spellings(&mut text.chars(), None)?;
    let spellings: BTreeSet<_> = spellings.iter().map(|it| it.trim_start_matches(':')).collect();
    // Fields follow the order of their first captures.
    let mut spellings = Vec::from_iter(spellings);
    spellings.sort_by_key(|it| std::cmp::Reverse(it.len()));
    let ways = spellings.into_iter().map(|spelling| header.way(spelling));
    Ok(Expression::choice(ways.collect::<Result<_, _>>()?, span))
}

struct Header<'h, 'a> {
    ranges: &'h [Argument],
    span: Span,
    tokens: &'h mut Tokens<'a>,
}

impl Header<'_, '_> {
    fn malformed(&self, fault: &str) -> Diagnostic {
        Diagnostic::at(self.span, format!("this header {fault}")).help(EXAMPLE)
    }

    /// All that the text up to the `closing` bracket stands for. Within brackets, `|` parts choices.
    fn spellings(
        &self,
        text: &mut Chars<'_>,
        closing: Option<char>,
    ) -> Result<Vec<String>, Diagnostic> {
        let (mut earlier, mut current) = (Vec::new(), vec![String::new()]);
        loop {
            match text.next() {
                end if end == closing => return Ok([earlier, current].concat()),
                None | Some(']') => return Err(self.malformed("has a bracket without its partner")),
                Some('|') if closing.is_some() => {
                    earlier.extend(std::mem::replace(&mut current, vec![String::new()]));
                }
                Some('[') => {
                    let options = self.spellings(text, Some(']'))?;
                    let longer = current
                        .iter()
                        .flat_map(|start| options.iter().map(move |it| format!("{start}{it}")));
                    current = current.iter().cloned().chain(longer).collect();
                }
                Some(character) => current.iter_mut().for_each(|start| start.push(character)),
            }
            if earlier.len() + current.len() > limits::HEADER_WAYS {
                let message = "this header has too many spellings";
                return Err(beyond_limit(self.span, message, limits::HEADER_WAYS));
            }
        }
    }

    /// The tokens of one spelling.
    fn way(&mut self, spelling: &str) -> Result<Expression, Diagnostic> {
        let path = spelling.strip_suffix('?').unwrap_or(spelling);
        let mut items = Vec::new();
        if !path.starts_with('*') {
            let root = Repeat::plain(self.mark(":", HeaderPart::Joint), 0, Some(1));
            items.push(root.at(self.span));
        }
        for (depth, node) in path.split(':').enumerate() {
            let (word, suffix) = match node.strip_suffix('>').and_then(|it| it.split_once('<')) {
                Some((word, name)) => (word, Some(name)),
                None => (node, None),
            };
            let name = if path == word { word.strip_prefix('*').unwrap_or(word) } else { word };
            if !name.starts_with(|it: char| it.is_ascii_uppercase()) || !name.bytes().all(is_word) {
                return Err(self.malformed(&format!("has `{word}` where a mnemonic should be")));
            }
            items.extend((depth > 0).then(|| self.mark(":", HeaderPart::Joint)));
            let mnemonic = self.tokens.mnemonic(word.as_bytes(), self.span)?;
            items.push(self.part(mnemonic, HeaderPart::Node));
            items.extend(suffix.map(|name| self.suffix(name)).transpose()?);
        }
        items.extend((path != spelling).then(|| self.mark("?", HeaderPart::Node)));
        Ok(Expression::sequence(items, true, self.span))
    }

    /// `name:u8(range) = 1`
    fn suffix(&self, name: &str) -> Result<Expression, Diagnostic> {
        let mut ranges = self.ranges.iter();
        let (range, span) =
            match ranges.find(|it| it.key.as_ref().is_some_and(|it| it.text == name)) {
                Some(Argument { value: Value::Range(range), span, .. }) => (range, *span),
                _ => return Err(self.malformed(&format!("needs a range for its suffix `{name}`"))),
            };
        let range = reader::integer_range(Some((range, span)), Scalar::U8, 0)?;
        let lexeme =
            Lexeme::Number(Numeral::Integer { radix: Radix::Decimal, signed: false, digits: None });
        let token = Token::plain(lexeme, format!("a suffix in {range:?}"), span);
        let token = Token { reading: Some(Reading::Integer(Scalar::U8, range)), ..token };
        Ok(self.expression(ExpressionKind::Capture(
            Name { text: name.to_owned(), span },
            Box::new(self.part(token, HeaderPart::Node)),
            Some(DefaultValue { kind: DefaultKind::Number("1".into()), span }),
        )))
    }

    fn mark(&self, text: &str, part: HeaderPart) -> Expression {
        self.part(Token::plain(Lexeme::Literal(text.into()), format!("{text:?}"), self.span), part)
    }

    fn part(&self, token: Token, part: HeaderPart) -> Expression {
        self.expression(ExpressionKind::Token(Token { header: Some(part), ..token }))
    }

    fn expression(&self, kind: ExpressionKind) -> Expression {
        Expression { kind, span: self.span }
    }
}
