//! A reader's options, which it takes one by one. Any that it leaves is an error.

use super::{find, whole_number};
use crate::diagnostic::{Diagnostic, Span};
use crate::notation::errors::repeated;
use crate::notation::syntax::{Argument, Range, Value};
use std::fmt::Display;
use std::ops::RangeInclusive;

const RANGE: &str = "a range such as `1..=9`";

pub struct Options<'a> {
    reader: &'a str,
    /// The whole reader.
    pub span: Span,
    left: Vec<&'a Argument>,
    /// What the reader has asked for, to tell the author of a wrong option.
    words: Vec<&'static str>,
    forms: Vec<String>,
}

impl<'a> Options<'a> {
    pub fn new(reader: &'a str, arguments: &'a [Argument], span: Span) -> Self {
        Self {
            reader,
            span,
            left: arguments.iter().collect(),
            words: Vec::new(),
            forms: Vec::new(),
        }
    }

    /// Takes the first option, which has no key and which the reader cannot do without.
    pub fn first(&mut self, what: &str, example: &str) -> Result<&'a Argument, Diagnostic> {
        self.next().ok_or_else(|| {
            Diagnostic::at(self.span, format!("`{}` needs {what} as its first option", self.reader))
                .help(format!("for example, `{example}`"))
        })
    }

    /// Takes the first option that is left, unless it has a key.
    pub fn next(&mut self) -> Option<&'a Argument> {
        self.left.first()?.key.is_none().then(|| self.left.remove(0))
    }

    /// Takes one of several words that exclude each other.
    pub fn one_of<T: Copy>(
        &mut self,
        choices: &[(&'static str, T)],
    ) -> Result<Option<T>, Diagnostic> {
        self.words.extend(choices.iter().map(|&(word, _)| word));
        self.forms.extend(choices.iter().map(|(word, _)| format!("`{word}`")));
        self.take(|argument| match argument {
            Argument { key: None, value: Value::Word(word), .. } => find(choices, word),
            _ => None,
        })
    }

    pub fn range(&mut self) -> Result<Option<(&'a Range, Span)>, Diagnostic> {
        self.forms.push(RANGE.to_owned());
        self.take(|argument| match argument {
            Argument { key: None, value: Value::Range(range), span } => Some((range, *span)),
            _ => None,
        })
    }

    /// Takes `key = value`.
    pub fn keyed(&mut self, key: &'static str) -> Result<Option<&'a Argument>, Diagnostic> {
        self.words.push(key);
        self.forms.push(format!("`{key} = …`"));
        self.take(|argument| {
            argument.key.as_ref().filter(|name| name.text == key).map(|_| argument)
        })
    }

    /// Takes `key = number`.
    pub fn number<T>(
        &mut self,
        key: &'static str,
        allowed: RangeInclusive<T>,
    ) -> Result<Option<T>, Diagnostic>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        self.keyed(key)?.map(|argument| number(argument, &format!("`{key}`"), allowed)).transpose()
    }

    fn take<T>(
        &mut self,
        select: impl Fn(&'a Argument) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let taken: Vec<_> =
            self.left.extract_if(.., |argument| select(argument).is_some()).collect();
        match taken[..] {
            [] => Ok(None),
            [argument] => Ok(select(argument)),
            [first, second, ..] => {
                Err(repeated("these options set the same thing", first.span, second.span))
            }
        }
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        let Some(argument) = self.left.first() else { return Ok(()) };
        let (span, word) = match (&argument.key, &argument.value) {
            (Some(key), _) => (key.span, Some(&key.text)),
            (None, Value::Word(word)) => (argument.span, Some(word)),
            (None, _) => (argument.span, None),
        };
        let mut error =
            Diagnostic::at(span, format!("`{}` does not take this option", self.reader))
                .help("remove it");
        if !self.forms.is_empty() {
            error = error.note(format!("it takes {}", self.forms.join(", ")));
        }
        Err(match word {
            Some(word) if !self.words.contains(&word.as_str()) => error.suggest(word, self.words),
            Some(_) => error,
            None => error.help_if(match &argument.value {
                Value::Number(max) if self.words.contains(&"max") => {
                    Some(format!("write `max = {max}`"))
                }
                Value::Number(_) if self.forms.iter().any(|form| form == RANGE) => {
                    Some("join the ends of a range with `..=`".to_owned())
                }
                _ => None,
            }),
        })
    }
}

/// The value of an option that must be a whole number.
pub fn number<T>(
    argument: &Argument,
    what: &str,
    allowed: RangeInclusive<T>,
) -> Result<T, Diagnostic>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let text = if let Value::Number(text) = &argument.value { text } else { "" };
    whole_number(text, argument.span, what, allowed)
}
