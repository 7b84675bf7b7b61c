//! The text of a grammar.

use super::model::{COUNT, Framing, Grammar, Item, MOST_COUNTED, Repeat, Rule, SIZE};
use super::vocabulary::{Token, UNITS};
use std::fmt;

/// The rules with parameters, each of which is written only if it is used.
const TEMPLATES: [(&str, &str); 3] = [("both", "a b"), ("glued", "a ~ b"), ("either", "a | b")];

impl Item {
    /// With no parentheses around a sequence.
    fn bare(&self) -> String {
        match self {
            Self::Sequence(parts) => {
                let part = |(index, (is_glued, part)): (usize, &(bool, Self))| match index {
                    0 => part.to_string(),
                    _ => format!("{}{part}", if *is_glued { " ~ " } else { " " }),
                };
                parts.iter().enumerate().map(part).collect()
            }
            _ => self.to_string(),
        }
    }

    fn as_template(&self) -> String {
        let (name, first, second) = match self {
            Self::Sequence(parts) if let [(_, first), (is_glued, second)] = &parts[..] => {
                (if *is_glued { "glued" } else { "both" }, first, second)
            }
            Self::Choice(branches) if let [first, second] = &branches[..] => {
                ("either", first, second)
            }
            _ => unreachable!("a template has two arguments"),
        };
        format!("{name}<{}, {}>", first.bare(), second.bare())
    }
}

fn separated(separator: Option<&Token>) -> String {
    separator.map(|it| format!(" % {}", it.written)).unwrap_or_default()
}

impl fmt::Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Token(Some(name), _) | Self::Rule(Some(name), _) = self {
            write!(out, "{name}:")?;
        }
        match self {
            Self::Token(_, token) | Self::Equals(token) | Self::Ahead(token) => {
                write!(out, "{}", token.written)
            }
            Self::Defaulted(name, token) => {
                let (default, _) = token.default().expect("the token has a default");
                write!(out, "{name}:{} = {default}", token.written)
            }
            Self::Rule(_, rule) => write!(out, "rule{rule}"),
            Self::Sequence(_) => write!(out, "({})", self.bare()),
            Self::Choice(branches) => {
                write!(out, "({})", Vec::from_iter(branches.iter().map(Self::bare)).join(" | "))
            }
            Self::Template(item) => write!(out, "{}", item.as_template()),
            Self::Tight(item) => write!(out, "tight({})", item.bare()),
            Self::Repeat(repeat) => write!(out, "{repeat}"),
            Self::AnyOrder(members, separator) => {
                let members = Vec::from_iter(members.iter().map(Repeat::to_string)).join(" & ");
                write!(out, "({members}){}", separated(*separator))
            }
            Self::Checksum(kind, item) => write!(out, "sum:{}({})", kind.written(), item.bare()),
            Self::Bytes(name) => write!(out, "{name}:bytes({COUNT}, max = {MOST_COUNTED})"),
            Self::Counted(Repeat { item, separator, .. }) => {
                let (item, separator) = (item.bare(), separated(*separator));
                write!(out, "({item}){{{COUNT}, max = {MOST_COUNTED}}}{separator}")
            }
            Self::Bits(name, bits) => write!(out, "{name}:bits({COUNT}, {bits:?})"),
            Self::Region(item) => write!(out, "within({SIZE}, {})", item.bare()),
        }
    }
}

impl fmt::Display for Repeat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = match (self.times.start(), *self.times.end()) {
            (1, 1) => String::new(),
            (0, 1) => "?".into(),
            (least, usize::MAX) => format!("{{{least},}}"),
            (least, most) => format!("{{{least},{most}}}"),
        };
        write!(out, "({}){times}{}", self.item.bare(), separated(self.separator))
    }
}

impl Rule {
    fn alternative(&self, index: usize) -> String {
        let (item, marks) = (&self.alternatives[index].item, self.alternatives[index].marks);
        let label = if marks.drops { Some("_".into()) } else { self.label(index) };
        let words = [
            marks.yields.then(|| "else".into()),
            Some(item.bare()),
            marks.ends.then(|| "end".into()),
            label.map(|label| format!("-> {label}")),
            marks.then.map(|rule| format!("then rule{rule}")),
        ];
        Vec::from_iter(words.into_iter().flatten()).join(" ")
    }
}

impl fmt::Display for Grammar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let second = self.second_entry().map(|rule| format!(", rule{rule}")).unwrap_or_default();
        let entries = format!("rule{}{second}", self.first_entry());
        match self.framing {
            Framing::Terminated(end) => writeln!(out, "messages {entries} until {};", end.written),
            Framing::SelfFramed => writeln!(out, "messages {entries};"),
            Framing::Document => writeln!(out, "start {entries};"),
        }?;
        if let Some(skip) = self.skip {
            let optional = if self.skip_is_optional { " optional" } else { "" };
            writeln!(out, "skip {}{optional};", skip.written)?;
        }
        if self.ignores_case {
            writeln!(out, "ignore_case;")?;
        }
        let mut rules = String::new();
        for (index, rule) in self.rules.iter().enumerate() {
            let alternatives = (0..rule.alternatives.len()).map(|it| rule.alternative(it));
            rules += &format!("rule{index} = {};\n", Vec::from_iter(alternatives).join("\n  | "));
        }
        if rules.contains("units = time") {
            let units = UNITS.map(|(unit, power)| format!("{unit:?} 1e{power}"));
            writeln!(out, "units time = {};", units.join(" | "))?;
        }
        for (name, body) in TEMPLATES.iter().filter(|(name, _)| rules.contains(name)) {
            writeln!(out, "{name}<a, b> = {body};")?;
        }
        write!(out, "{rules}")
    }
}
