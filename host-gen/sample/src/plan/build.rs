//! Makes the plan of a grammar. Guards turn back into the counts that they stand for.

use super::{Joint, Kind, Leaf, Node, NodeId, Plan, Repeat};
use crate::language::Language;
use gramlet_gen::diagnostic::Span;
use gramlet_gen::grammar::{
    self, AlternativeId, Expression, ExpressionKind, Framing, Grammar, Guard, Lexeme, Limit,
    RuleId, Token,
};
use gramlet_gen::scanner::{Dfa, pattern};
use index_vec::{IndexVec, index_vec};
use std::collections::HashMap;
use std::sync::Arc;

impl<'g> Plan<'g> {
    /// The parser takes the `words` of these tokens, or else bytes.
    pub fn new(grammar: &'g Grammar, words: Option<&[Token]>) -> Self {
        let takes_words = words.is_some();
        let mut plan = Self {
            grammar,
            takes_words,
            nodes: IndexVec::new(),
            rules: index_vec![None; grammar.rules.len()],
            gap: if takes_words { b" ".into() } else { gap(grammar) },
            terminator: None,
            words: words.into_iter().flatten().map(|it| (it.lexeme.clone(), it.word())).collect(),
            languages: HashMap::new(),
        };
        if let Framing::Terminated(token) = &grammar.framing {
            plan.terminator = Some(plan.leaf(token));
        }
        // Rules mostly use those below them, so costs settle soonest from the last one up.
        for rule in grammar.reachable().into_iter().rev() {
            plan.add_rule(rule);
        }
        plan.find_costs();
        plan
    }

    fn add_rule(&mut self, rule: RuleId) {
        let grammar::Rule { name, alternatives, .. } = &self.grammar.rules[rule];
        let branches = alternatives.iter().enumerate().map(|(position, alternative)| {
            let (id, whole) = (AlternativeId { rule, position }, &alternative.expression);
            let sources = whole.descendants().filter_map(|it| Some(token(it)?.lexeme.source()?.1));
            let body = self.expression(whole, id, &Vec::from_iter(sources));
            self.add(Kind::Alternative(body), id, alternative.span)
        });
        let choice = Kind::choice(branches.collect());
        self.rules[rule] = Some(self.add(choice, AlternativeId { rule, position: 0 }, name.span));
    }

    fn expression(
        &mut self,
        written: &'g Expression,
        id: AlternativeId,
        sources: &[&str],
    ) -> NodeId {
        let mut child = |expression| self.expression(expression, id, sources);
        let kind = match &written.kind {
            ExpressionKind::Token(_) if guard(written).is_some() => Kind::Sequence(Vec::new()),
            ExpressionKind::Token(token) => Kind::Token(self.leaf(token)),
            ExpressionKind::Rule(rule) => Kind::Rule(*rule),
            ExpressionKind::Sequence(items) => {
                match items.first().and_then(|it| guard(&it.expression)) {
                    Some(Guard::Open(count)) => Kind::Region(count, child(&items[1].expression)),
                    Some(Guard::Load(count, most)) => {
                        let repeat = guarded_repeat(written);
                        let item = child(&repeat.item);
                        let array =
                            Repeat { item, least: 0, most: Some(*most), count: Some(count) };
                        Kind::Repeat(array, joint(repeat, child))
                    }
                    _ => Kind::Sequence(
                        items.iter().map(|it| (it.glued, child(&it.expression))).collect(),
                    ),
                }
            }
            ExpressionKind::Choice(branches) => Kind::choice(branches.iter().map(child).collect()),
            ExpressionKind::Repeat(repeat) => self.repeat(repeat, id, sources),
            ExpressionKind::Capture(name, item, _) if sources.contains(&&*name.text) => {
                Kind::Source(&name.text, child(item))
            }
            ExpressionKind::Capture(_, item, _) => return child(item),
            ExpressionKind::Checksum(name, checksum, item) => {
                Kind::Checksum(&name.text, *checksum, child(item))
            }
        };
        self.add(kind, id, written.span)
    }

    fn repeat(
        &mut self,
        repeat: &'g grammar::Repeat,
        id: AlternativeId,
        sources: &[&str],
    ) -> Kind<'g> {
        let joint = joint(repeat, |separator| self.expression(separator, id, sources));
        let Some(members) = repeat.members() else {
            let item = self.expression(&repeat.item, id, sources);
            let times = Repeat { item, least: repeat.least, most: repeat.most, count: None };
            return Kind::Repeat(times, joint);
        };
        let members = members.map(|(member, quota)| {
            let item = self.expression(member, id, sources);
            let times =
                Repeat { item, least: quota.is_required.into(), most: quota.most, count: None };
            self.add(Kind::Repeat(times, Joint::default()), id, member.span)
        });
        Kind::Group(members.collect(), joint)
    }

    fn leaf(&mut self, token: &'g Token) -> Leaf<'g> {
        let language = self.languages.entry(&token.lexeme).or_insert_with(|| {
            let dfa = match &token.lexeme {
                _ if self.takes_words => None,
                Lexeme::Ahead(ahead) => Dfa::new(&ahead.0),
                lexeme => Dfa::new(&pattern(lexeme, self.grammar.ignore_case)?),
            };
            dfa.map(|dfa| Arc::new(Language::new(dfa)))
        });
        let word = || self.words.get(&token.lexeme).cloned().unwrap_or_else(|| token.word());
        Leaf { token, word: self.takes_words.then(word), language: language.clone() }
    }

    fn add(&mut self, kind: Kind<'g>, alternative: AlternativeId, span: Span) -> NodeId {
        let id = self.nodes.next_idx();
        for child in kind.children() {
            self.nodes[child].parent = Some(id);
        }
        self.nodes.push(Node { kind, parent: None, alternative, span, cost: u64::MAX })
    }
}

fn token(expression: &Expression) -> Option<&Token> {
    match &expression.kind {
        ExpressionKind::Token(token) => Some(token),
        _ => None,
    }
}

fn guard(expression: &Expression) -> Option<&Guard> {
    match &token(expression)?.lexeme {
        Lexeme::Guard(_, guard) => Some(guard),
        _ => None,
    }
}

/// The repetition within the guards of `a{n, max = 8}`.
fn guarded_repeat(array: &Expression) -> &grammar::Repeat {
    let repeat = array.descendants().find_map(|expression| match &expression.kind {
        ExpressionKind::Repeat(repeat) if matches!(repeat.limit, Limit::Guarded(_)) => Some(repeat),
        _ => None,
    });
    repeat.expect("a count is loaded for a repetition")
}

fn joint<'g>(repeat: &'g grammar::Repeat, add: impl FnMut(&'g Expression) -> NodeId) -> Joint {
    Joint { separator: repeat.separator.as_ref().map(add), is_tight: repeat.is_tight }
}

/// A space if that is skipped, and else the shortest that is.
fn gap(grammar: &Grammar) -> Vec<u8> {
    let mut automata = grammar.skips.iter().filter_map(|skip| Dfa::new(&skip.pattern.0));
    if automata.any(|skip| skip.longest_match(b" ").is_some()) {
        return b" ".into();
    }
    grammar.skips.iter().map(|skip| skip.pattern.example()).min_by_key(Vec::len).unwrap_or_default()
}
