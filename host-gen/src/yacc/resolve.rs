//! From a file's declarations and rules to the grammar model, by looking up every name.

use super::lexer::{Piece, PieceKind};
use super::parser::{self, Document};
use super::usage;
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    Algorithm, Alternative, ConflictPolicy, ExpectedCount, Expression, ExpressionKind, Grammar,
    Level, LevelId, Lexeme, Name, Rule, RuleId, Token,
};
use crate::notation::limits;
use index_vec::IndexVec;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub fn resolve(document: &Document<'_>) -> Result<Grammar, Vec<Diagnostic>> {
    let mut resolver = Resolver::new(document);
    let levels = resolver.levels(document);
    for alternative in &document.alternatives {
        resolver.alternative(alternative, document.needs_prec);
    }
    let Resolver { rules, names, mut errors, .. } = resolver;
    let start = document.start.unwrap_or(document.alternatives[0].rule);
    let entry = names.get(start.text).copied();
    if entry.is_none() {
        let error = Diagnostic::at(start.span, format!("there is no rule `{}`", start.text));
        errors.push(error.suggest(start.text, names.keys().copied()));
    }
    let Some(entry) = entry.filter(|_| errors.is_empty()) else {
        errors.truncate(limits::ERRORS);
        return Err(errors);
    };
    let mut grammar = Grammar {
        algorithm: Algorithm::Lalr,
        levels,
        conflict_policy: conflict_policy(document),
        ..Grammar::document(rules, entry, start.span)
    };
    grammar.warnings = usage::warnings(document, &grammar);
    drop_barren(&mut grammar).map_err(|error| vec![error])?;
    Ok(grammar)
}

/// To expect one kind of conflict is to expect none of the other.
fn conflict_policy(&Document { shift_reduce, reduce_reduce, .. }: &Document<'_>) -> ConflictPolicy {
    let none = shift_reduce.or(reduce_reduce).map(|other| ExpectedCount { count: 0, ..other });
    ConflictPolicy::Settle {
        shift_reduce: shift_reduce.or(none),
        reduce_reduce: reduce_reduce.or(none),
    }
}

/// Bison passes over the alternatives that derive no input, so its users' grammars may have some.
fn drop_barren(grammar: &mut Grammar) -> Result<(), Diagnostic> {
    let productive = grammar.productive();
    if !productive[grammar.entries[0]] {
        return Err(grammar.rules[grammar.entries[0]].barren());
    }
    for (rule, _) in grammar.rules.iter_mut().zip(&productive).filter(|(_, is)| **is) {
        rule.alternatives.retain(|it| it.expression.is_productive(&productive));
    }
    Ok(())
}

struct Resolver<'a> {
    rules: IndexVec<RuleId, Rule>,
    names: BTreeMap<&'a str, RuleId>,
    tokens: BTreeSet<&'a str>,
    /// The token that each alias stands for.
    aliased: BTreeMap<&'a str, Piece<'a>>,
    /// The alias of each token that has one.
    aliases: BTreeMap<&'a str, &'a str>,
    /// The names that have had their error.
    unknown: BTreeSet<&'a str>,
    errors: Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    fn new(document: &Document<'a>) -> Self {
        let declared = document.tokens.iter().map(|(token, _)| token);
        let ranked = document.levels.iter().flat_map(|(_, tokens)| tokens);
        let marks = document.alternatives.iter().flat_map(|alternative| &alternative.prec);
        let tokens = declared.chain(ranked).chain(marks).map(|token| token.text);
        let pairs = || document.tokens.iter().filter_map(|&(token, alias)| Some((token, alias?)));
        let mut resolver = Self {
            rules: IndexVec::new(),
            names: BTreeMap::new(),
            tokens: tokens.chain(["error", "YYEOF"]).collect(),
            aliased: pairs().map(|(token, alias)| (alias.text, token)).collect(),
            aliases: pairs().map(|(token, alias)| (token.text, alias.text)).collect(),
            unknown: BTreeSet::new(),
            errors: Vec::new(),
        };
        for &parser::Alternative { rule: Piece { text, span, .. }, .. } in &document.alternatives {
            if resolver.names.contains_key(text) {
                continue;
            }
            if resolver.tokens.contains(text) {
                let message = format!("`{text}` is a token, and cannot have rules");
                resolver.errors.push(Diagnostic::at(span, message));
            }
            resolver.names.insert(text, resolver.rules.push(rule(text.to_owned(), span)));
        }
        resolver
    }

    fn token(&self, written: Piece<'a>) -> Token {
        let piece = self.aliased.get(written.text).unwrap_or(&written);
        let lexeme = match piece.kind {
            PieceKind::Character(byte) => Lexeme::Literal(vec![byte]),
            _ => Lexeme::External(piece.text.to_owned()),
        };
        Token::plain(lexeme, *self.aliases.get(piece.text).unwrap_or(&piece.text), written.span)
    }

    fn levels(&mut self, document: &Document<'a>) -> IndexVec<LevelId, Level> {
        let mut ranked = HashMap::new();
        let mut levels = IndexVec::new();
        for &(associativity, ref pieces) in &document.levels {
            let tokens: Vec<_> = pieces.iter().map(|&piece| self.token(piece)).collect();
            for token in &tokens {
                if let Some(first) = ranked.insert(token.lexeme.clone(), token.span) {
                    let error = Diagnostic::at(token.span, "this token has a precedence already");
                    self.errors.push(error.label(first, "first here"));
                }
            }
            levels.push(Level { associativity, tokens });
        }
        levels
    }

    fn alternative(&mut self, written: &parser::Alternative<'a>, needs_prec: bool) {
        let items = written.items.iter().map(|&item| self.item(item));
        let expression = Expression::sequence(items, false, written.span);
        // No token has an empty name, so this one has no precedence.
        let unranked = needs_prec.then(|| Lexeme::External(String::new()));
        let prec = written.prec.map(|token| self.token(token).lexeme).or(unranked);
        let alternative = Alternative { prec, ..Alternative::bare(expression) };
        self.rules[self.names[written.rule.text]].alternatives.push(alternative);
    }

    fn item(&mut self, piece: Piece<'a>) -> Expression {
        let Piece { kind, text, span } = piece;
        let kind = match (kind, self.names.get(text)) {
            (PieceKind::Code, _) => ExpressionKind::Rule(self.mid_rule_action(span)),
            (_, Some(&rule)) => ExpressionKind::Rule(rule),
            _ => {
                if kind == PieceKind::Name && !self.tokens.contains(text) {
                    self.refuse_unknown(piece);
                }
                ExpressionKind::Token(self.token(piece))
            }
        };
        Expression { kind, span }
    }

    fn refuse_unknown(&mut self, Piece { text, span, .. }: Piece<'a>) {
        if self.errors.len() < limits::ERRORS && self.unknown.insert(text) {
            let error = Diagnostic::at(span, format!("there is no rule or token `{text}`"))
                .help(format!("define it, or add `%token {text}`"));
            self.errors.push(error.suggest(text, self.names.keys().chain(&self.tokens).copied()));
        }
    }

    /// An action before the end of an alternative is an empty rule, named as Bison names it.
    fn mid_rule_action(&mut self, code: Span) -> RuleId {
        let brace = Span { end: code.start + 1, ..code };
        let mut rule = rule(format!("$@{}", self.rules.len() - self.names.len() + 1), brace);
        rule.alternatives.push(Alternative::bare(Expression::sequence([], false, brace)));
        self.rules.push(rule)
    }
}

fn rule(text: String, span: Span) -> Rule {
    Rule { name: Name { text, span }, documentation: String::new(), alternatives: Vec::new() }
}
