//! The text of a console's `help`: how each command is written, and its comment.

use crate::grammar::{
    Alternative, Expression, ExpressionKind, Grammar, Lexeme, Repeat, RuleId, Token,
};
use std::collections::BTreeSet;

/// A captured item that would be longer than this is shown by its name.
const LONGEST_SHOWN: usize = 32;

/// Rules that lie deeper than this within a command are shown by their names, which bounds the work.
const DEEPEST_SHOWN: usize = 4;

/// A line for each command, with a tab between its usage and its comment.
pub fn text(grammar: &Grammar) -> String {
    let mut lines = String::new();
    for (rule, command) in commands(grammar) {
        let usage = Usage { grammar, rules: vec![rule] }.of(&command.expression, None);
        let comment = command.documentation.split("\n\n").next().unwrap_or_default();
        let parts = [&usage[..], comment].map(|part| {
            Vec::from_iter(
                part.split(|it: char| it == ' ' || it.is_control()).filter(|it| !it.is_empty()),
            )
            .join(" ")
        });
        lines += parts.join("\t").trim_end();
        lines.push('\n');
    }
    lines
}

/// The alternatives of the first entry rule. One that only wraps a rule with labels stands for that
/// rule's.
fn commands(grammar: &Grammar) -> Vec<(RuleId, &Alternative)> {
    let alternatives =
        |rule: RuleId| grammar.rules[rule].alternatives.iter().rev().map(move |it| (rule, it));
    let has_labels =
        |rule: &RuleId| grammar.rules[*rule].alternatives.iter().any(|it| it.label.is_some());
    let (mut seen, mut commands) = (BTreeSet::from([grammar.entries[0]]), Vec::new());
    let mut pending: Vec<_> = alternatives(grammar.entries[0]).collect();
    while let Some((rule, alternative)) = pending.pop() {
        match first_rule(&alternative.expression).filter(|it| has_labels(it) && seen.insert(*it)) {
            Some(inner) if alternative.label.is_none() || is_lone_item(&alternative.expression) => {
                pending.extend(alternatives(inner))
            }
            _ if alternative.sequel.is_dropped => {}
            _ => commands.push((rule, alternative)),
        }
    }
    commands
}

/// The rule that an expression starts with, after anything optional.
fn first_rule(expression: &Expression) -> Option<RuleId> {
    let is_optional =
        |it: &Expression| matches!(&it.kind, ExpressionKind::Repeat(it) if it.least == 0);
    match expression.kind {
        ExpressionKind::Rule(rule) => Some(rule),
        ExpressionKind::Choice(_) => None,
        _ => first_rule(expression.children().find(|it| !is_optional(it))?),
    }
}

fn is_lone_item(expression: &Expression) -> bool {
    expression.descendants().all(|it| it.children().count() <= 1)
}

struct Usage<'g> {
    grammar: &'g Grammar,
    /// The rules that are being written out.
    rules: Vec<RuleId>,
}

impl Usage<'_> {
    /// How an expression is typed. A reader in it is shown by the `name` of its capture.
    fn of(&mut self, expression: &Expression, name: Option<&str>) -> String {
        match &expression.kind {
            ExpressionKind::Token(token) => token_usage(token, name),
            ExpressionKind::Rule(rule) => self.rule(*rule, name),
            ExpressionKind::Sequence(items) => {
                let items = items
                    .iter()
                    .map(|item| [self.gap(item.glued).to_owned(), self.of(&item.expression, name)]);
                items.flatten().collect::<String>().trim().to_owned()
            }
            ExpressionKind::Choice(branches) => self.choice(branches.iter(), name),
            ExpressionKind::Repeat(repeat) => self.repeat(repeat, name),
            ExpressionKind::Capture(own, item, _) if own.is_whole_value() => self.of(item, name),
            ExpressionKind::Capture(own, item, _) => match self.of(item, Some(&own.text)) {
                usage if usage.len() > LONGEST_SHOWN => format!("<{}>", own.text),
                usage => usage,
            },
            ExpressionKind::Checksum(_, _, item) => self.of(item, name),
        }
    }

    fn gap(&self, is_glued: bool) -> &'static str {
        if is_glued || self.grammar.skips.is_empty() { "" } else { " " }
    }

    fn rule(&mut self, id: RuleId, name: Option<&str>) -> String {
        let rule = &self.grammar.rules[id];
        let name = name.unwrap_or(&rule.name.text);
        let is_short = rule.alternatives.len() <= LONGEST_SHOWN / 4;
        if is_short && !self.rules.contains(&id) && self.rules.len() <= DEEPEST_SHOWN {
            self.rules.push(id);
            let usage = self.choice(rule.alternatives.iter().map(|it| &it.expression), Some(name));
            self.rules.pop();
            if usage.len() <= 2 * LONGEST_SHOWN {
                return usage;
            }
        }
        format!("<{name}>")
    }

    fn choice<'e>(
        &mut self,
        branches: impl Iterator<Item = &'e Expression>,
        name: Option<&str>,
    ) -> String {
        let (mut usages, mut is_header) = (Vec::new(), true);
        for branch in branches {
            is_header &= is_header_part(branch);
            usages.push(self.of(branch, name));
        }
        usages.dedup();
        if is_header {
            return usages.into_iter().max_by_key(String::len).unwrap_or_default();
        }
        let is_optional = usages.extract_if(.., |it| it.is_empty()).count() > 0;
        let joined = usages.join("|");
        match usages.len() {
            1.. if is_optional => format!("[{joined}]"),
            2.. if joined.contains(' ') => format!("({joined})"),
            _ => joined,
        }
    }

    fn repeat(&mut self, repeat: &Repeat, name: Option<&str>) -> String {
        let separator = repeat.separator.as_ref().map_or(String::new(), |it| self.of(it, None));
        let times = |usage: String, is_required: bool, most| {
            let more = if most == Some(1) { String::new() } else { format!("{separator}...") };
            if is_required || usage == " " {
                format!("{usage}{more}")
            } else {
                format!("[{usage}{more}]")
            }
        };
        match repeat.members() {
            Some(members) => {
                let members = members
                    .map(|(member, it)| times(self.of(member, name), it.is_required, it.most));
                Vec::from_iter(members).join(&format!("{separator} "))
            }
            // The colon that may begin a header.
            None if is_header_part(&repeat.item) => String::new(),
            None => times(self.of(&repeat.item, name), repeat.least > 0, repeat.most),
        }
    }
}

fn is_header_part(expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Token(token) => token.header.is_some(),
        ExpressionKind::Rule(_) => false,
        _ => expression.children().next().is_some() && expression.children().all(is_header_part),
    }
}

fn token_usage(token: &Token, name: Option<&str>) -> String {
    match (&token.lexeme, name) {
        (Lexeme::Ahead(_) | Lexeme::Guard(..) | Lexeme::Bits(..), _) => String::new(),
        // As it is written, which for a mnemonic shows its short form.
        _ if let Some(spelling) = token.spelling() => match token.description.trim_matches('"') {
            written if written.as_bytes().eq_ignore_ascii_case(spelling) => written.to_owned(),
            _ => String::from_utf8_lossy(spelling).into(),
        },
        (Lexeme::Pattern(pattern), _) if pattern.example().trim_ascii().is_empty() => {
            " ".to_owned()
        }
        (Lexeme::Pattern(_), _) => token.description.clone(),
        (Lexeme::Quoted { quote, .. }, _) => {
            format!("{0}<{1}>{0}", char::from(*quote), name.unwrap_or("text"))
        }
        (_, Some(name)) => format!("<{name}>"),
        (_, None) => format!("<{}>", token.word()),
    }
}
