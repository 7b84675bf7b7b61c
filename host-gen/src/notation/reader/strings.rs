//! The readers of text and bytes.

use super::derived::count;
use super::options::Options;
use super::{find, token};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Count, Ending, Escapes, Lexeme, Reading, RuleId, Scalar, Token};
use crate::notation::syntax::{Argument, Spelling, Value};
use crate::notation::tokens::Tokens;

fn spelling(argument: &Argument) -> Result<&Spelling, Diagnostic> {
    match &argument.value {
        Value::Spelling(spelling) => Ok(spelling),
        _ => Err(Diagnostic::at(argument.span, "expected a pattern, such as `/[a-z]+/`")),
    }
}

pub fn text(options: &mut Options<'_>, tokens: &mut Tokens<'_>) -> Result<Token, Diagnostic> {
    let written = spelling(options.first("a pattern", "text(/[a-z]+/, max = 16)")?)?;
    let pattern = tokens.pattern(written)?;
    let max = max(options)?;
    let ending = Ending {
        until: options.keyed("until")?.map(|it| tokens.pattern(spelling(it)?)).transpose()?,
        trims: options.one_of(&[("trim", ())])?.is_some(),
    };
    let description = format!("{}{}", tokens.written(written), describe_max(max));
    let longest = pattern.0.properties().maximum_len().and_then(|length| length.try_into().ok());
    Ok(token(Lexeme::Text(pattern, ending), Reading::Text(max.or(longest)), description, options))
}

pub fn stream(
    options: &mut Options<'_>,
    tokens: &mut Tokens<'_>,
    rule: RuleId,
) -> Result<Token, Diagnostic> {
    let argument = options.first("a pattern or a count", "stream(/[^,]+/)")?;
    let Value::Spelling(spelling) = &argument.value else {
        let length = Reading::Integer(Scalar::U32, Scalar::U32.integer_range());
        return Ok(token(Lexeme::Block(count(argument, rule)?), length, "data".into(), options));
    };
    let lexeme = Lexeme::Stream(tokens.pattern(spelling)?);
    Ok(Token::plain(lexeme, tokens.written(spelling), options.span))
}

pub fn ahead(options: &mut Options<'_>, tokens: &mut Tokens<'_>) -> Result<Token, Diagnostic> {
    let written = spelling(options.first("a pattern", "ahead(/[0-9]/)")?)?;
    Ok(Token::plain(Lexeme::Ahead(tokens.pattern(written)?), tokens.written(written), options.span))
}

pub fn mnemonic(options: &mut Options<'_>, tokens: &mut Tokens<'_>) -> Result<Token, Diagnostic> {
    let argument = options.first("a word", r#"mnemonic("VOLTage")"#)?;
    tokens.mnemonic(argument.literal()?, options.span)
}

pub fn quoted(options: &mut Options<'_>) -> Result<Token, Diagnostic> {
    let max = max(options)?;
    let quote = options.keyed("quote")?.map_or(Ok(b'"'), quote)?;
    let escapes = options.keyed("escapes")?.map_or(Ok(Escapes::Json), escapes)?;
    let description = format!("a quoted string{}", describe_max(max));
    Ok(token(Lexeme::Quoted { quote, escapes }, Reading::Text(max), description, options))
}

fn quote(argument: &Argument) -> Result<u8, Diagnostic> {
    if let Ok(&[quote]) = argument.literal()
        && quote.is_ascii_punctuation()
        && quote != b'\\'
    {
        return Ok(quote);
    }
    Err(Diagnostic::at(
        argument.span,
        "a quote is one ASCII punctuation mark other than a backslash",
    )
    .help("for example, `quote = \"'\"`"))
}

fn escapes(argument: &Argument) -> Result<Escapes, Diagnostic> {
    let word = if let Value::Word(word) = &argument.value { word } else { "" };
    let known = [("json", Escapes::Json), ("doubled", Escapes::Doubled), ("none", Escapes::None)];
    find(&known, word).ok_or_else(|| {
        Diagnostic::at(argument.span, "`escapes` is `json`, `doubled` or `none`")
            .suggest(word, known.map(|(known, _)| known))
    })
}

pub fn bytes(options: &mut Options<'_>, rule: RuleId) -> Result<Token, Diagnostic> {
    let argument = options.first("a count", "bytes(4)")?;
    let max = max(options)?;
    let count = match count(argument, rule)? {
        Count::Constant(count) => count,
        count => {
            let description = format!("data{}", describe_max(max));
            return Ok(token(Lexeme::Bytes(count), Reading::Bytes(max), description, options));
        }
    };
    if max.is_some_and(|max| u32::from(max) < count) {
        return Err(Diagnostic::at(
            options.span,
            "`max` is less than the count, so no input can pass",
        )
        .help("a constant count needs no `max`"));
    }
    let reading = Reading::Bytes(max.or(count.try_into().ok()));
    Ok(token(Lexeme::Bytes(Count::Constant(count)), reading, describe_bytes(count), options))
}

fn max(options: &mut Options<'_>) -> Result<Option<u16>, Diagnostic> {
    options.number("max", 1..=u16::MAX)
}

fn describe_max(max: Option<u16>) -> String {
    max.map_or_else(String::new, |max| format!(" of at most {}", describe_bytes(max.into())))
}

fn describe_bytes(count: u32) -> String {
    format!("{count} {}", if count == 1 { "byte" } else { "bytes" })
}
