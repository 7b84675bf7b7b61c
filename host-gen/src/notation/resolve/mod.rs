//! From syntax trees to the grammar model, by looking up every name.

mod expression;

use super::errors::{Errors, repeated};
use super::parser::{KEYWORDS, RESERVED};
use super::syntax::{self, Document, Template};
use super::templates::Scope;
use super::tokens::Tokens;
use super::units::Units;
use super::{foreign, precedence, reader};
use crate::diagnostic::{Diagnostic, FileId, Sources, Span};
use crate::grammar::{
    Alternative, ConflictPolicy, ErrorCode, Framing, Grammar, Level, LevelId, Name, Rule, RuleId,
    Sequel, Skip,
};
use index_vec::IndexVec;
use std::collections::BTreeMap;

/// The grammar that `document`, gathered from `root`, describes.
pub fn resolve(
    sources: &Sources,
    root: FileId,
    document: &Document,
) -> Result<Grammar, Vec<Diagnostic>> {
    let mut errors = Errors::default();
    let Some(entry) = document.entries.first() else { return Err(vec![no_entry(root, document)]) };
    if let Some(second) = document.entries.get(1) {
        errors.push(
            repeated(
                "a grammar has one `messages` or `start` declaration",
                entry.span,
                second.span,
            )
            .help("list several rules as `messages first, second;`"),
        );
    }
    let mut tokens = Tokens::new(sources, document, &mut errors);
    let mut resolver = Resolver {
        levels: precedence::levels(document, &mut tokens, &mut errors),
        tokens,
        rules: name_rules(document, &mut errors),
        templates: document.templates.iter().map(|it| (it.name.text.as_str(), it)).collect(),
        units: Units::new(document).map_err(|error| vec![error])?,
        written_out: 0,
        counters: 0,
        has_skips: !document.skips.is_empty(),
        bodies: document.rules.iter().map(|rule| (rule, false)).collect(),
        tight_copies: BTreeMap::new(),
    };
    let entries = errors.attempt(|| resolver.entries(&entry.rules));
    let framing = errors.attempt(|| resolver.framing(&entry.framing));
    let mut skips: Vec<Skip> = Vec::new();
    for spelling in &document.skips {
        let pattern = errors.attempt(|| resolver.tokens.pattern(spelling));
        // A grammar and its imports often declare the same.
        let pattern = pattern.filter(|pattern| skips.iter().all(|skip| skip.pattern != *pattern));
        skips.extend(pattern.map(|pattern| Skip { pattern, span: spelling.span }));
    }
    let mut rules = IndexVec::new();
    while let Some(&(rule, is_tight)) = resolver.bodies.get(rules.next_idx()) {
        // A copy would only repeat the errors of its rule.
        if is_tight && !errors.is_empty() {
            break;
        }
        rules.push(resolver.rule(rule, Scope::of(rules.next_idx(), is_tight), &mut errors));
    }
    let codes = errors.attempt(|| codes(document)).unwrap_or_default();
    errors.finish()?;
    let (entries, framing) = entries.zip(framing).expect("a step that fails leaves an error");
    let named = document.tokens.iter();
    let named = named.filter_map(|(name, spelling)| Some((name.clone(), spelling.as_ref()?.span)));
    Ok(Grammar {
        framing,
        stuffing: match entry.framing {
            syntax::Framing::Stuffed(stuffing) => Some(stuffing),
            _ => None,
        },
        entries,
        entry_span: entry.span,
        rules,
        named_tokens: named.collect(),
        skips,
        skip_is_optional: document.skip_is_optional,
        ignore_case: document.ignore_case,
        algorithm: document.algorithm.map(|(algorithm, _)| algorithm).unwrap_or_default(),
        depth: document.depth.map_or(Grammar::DEFAULT_DEPTH, |(depth, _)| depth),
        levels: resolver.levels,
        conflict_policy: ConflictPolicy::Refuse,
        codes,
        warnings: Vec::new(),
    })
}

/// The code of each cause. A grammar's own comes before that of an import, and overrides it.
fn codes(document: &Document) -> Result<Vec<ErrorCode>, Diagnostic> {
    let mut chosen = BTreeMap::new();
    for (code, span) in &document.codes {
        let &mut (_, first) = chosen.entry(code.cause).or_insert((code, *span));
        if first != *span && first.file == span.file {
            return Err(repeated("this cause has two codes", first, *span));
        }
    }
    Ok(chosen.into_values().map(|(code, _)| code.clone()).collect())
}

fn no_entry(root: FileId, document: &Document) -> Diagnostic {
    let rule = document.rules.first().map_or("command", |rule| &rule.name.text);
    Diagnostic::at(Span { file: root, start: 0, end: 0 }, "the grammar does not say where to begin").help(format!(
        "add `messages {rule} until EOL;` for a stream of lines, or `start {rule};` for one document"
    ))
}

fn name_rules<'a>(document: &'a Document, errors: &mut Errors) -> BTreeMap<&'a str, RuleId> {
    let rules = document.rules.iter().map(|rule| &rule.name);
    let mut places = BTreeMap::new();
    for name in rules.clone().chain(document.templates.iter().map(|template| &template.name)) {
        let first = *places.entry(&name.text).or_insert(name.span);
        if first != name.span {
            let message = format!("the rule `{}` is defined twice", name.text);
            errors.push(
                repeated(message, first, name.span)
                    .help("rename one, or join their alternatives with `|`"),
            );
        }
    }
    rules.enumerate().map(|(index, name)| (name.text.as_str(), RuleId::new(index))).collect()
}

struct Resolver<'a> {
    tokens: Tokens<'a>,
    levels: IndexVec<LevelId, Level>,
    rules: BTreeMap<&'a str, RuleId>,
    templates: BTreeMap<&'a str, &'a Template>,
    /// The parts that uses of templates have come to.
    written_out: usize,
    units: Units<'a>,
    counters: usize,
    has_skips: bool,
    /// Each rule, and whether it is the copy that `tight` uses.
    bodies: IndexVec<RuleId, (&'a syntax::Rule, bool)>,
    tight_copies: BTreeMap<RuleId, RuleId>,
}

impl Resolver<'_> {
    fn entries(&self, names: &[Name]) -> Result<Vec<RuleId>, Diagnostic> {
        let mut listed = BTreeMap::new();
        let entry = |name: &Name| {
            let rule = self.look_up(name)?;
            match listed.insert(rule, name.span) {
                Some(first) => {
                    Err(repeated(format!("`{}` is listed twice", name.text), first, name.span))
                }
                None => Ok(rule),
            }
        };
        names.iter().map(entry).collect()
    }

    fn framing(&mut self, framing: &syntax::Framing) -> Result<Framing, Diagnostic> {
        Ok(match framing {
            syntax::Framing::Terminated(spelling) => {
                Framing::Terminated(self.tokens.token(spelling)?.into())
            }
            syntax::Framing::SelfFramed => Framing::SelfFramed,
            syntax::Framing::Stuffed(_) | syntax::Framing::Document => Framing::Document,
        })
    }

    fn look_up(&self, name: &Name) -> Result<RuleId, Diagnostic> {
        self.rules.get(name.text.as_str()).copied().ok_or_else(|| {
            if self.templates.contains_key(name.text.as_str()) {
                return Diagnostic::at(name.span, "a message cannot follow a rule with parameters")
                    .help("use it in a rule that has none");
            }
            let error = Diagnostic::at(name.span, format!("there is no rule `{}`", name.text));
            if let Some(item) = reader::for_type_name(&name.text) {
                return error.help(format!("define it, or write `{item}`"));
            }
            if KEYWORDS.contains(&name.text.as_str()) {
                return error.help("define it, or end the rule before this declaration with `;`");
            }
            // `send` and `when` are words that lack their quotes, and no slips for `end` and `then`.
            let reserved = RESERVED.map(|(word, _)| word).into_iter();
            let reserved = reserved.filter(|word| name.text.starts_with(&word[..1]));
            let own = self.rules.keys().chain(self.templates.keys()).copied();
            error
                .help(format!("define it, or write `\"{}\"` to match the word", name.text))
                .suggest(&name.text, reader::built_in_names().chain(reserved))
                .help_if(foreign::for_name(&name.text))
                .suggest(&name.text, own.chain(self.tokens.names()))
        })
    }

    fn rule(&mut self, rule: &syntax::Rule, scope: Scope<'_>, errors: &mut Errors) -> Rule {
        let alternatives = rule.alternatives.iter().filter_map(|alternative| {
            Some(Alternative {
                span: alternative.expression.span,
                expression: errors.attempt(|| self.expression(&alternative.expression, scope))?,
                prec: alternative.prec.as_ref().and_then(|spelling| {
                    errors.attempt(|| precedence::prec(spelling, &mut self.tokens, &self.levels))
                }),
                label: alternative.label.clone(),
                documentation: alternative.documentation.clone(),
                is_fallback: alternative.is_fallback,
                sequel: Sequel {
                    is_dropped: alternative.is_dropped,
                    ends_itself: alternative.ends_itself,
                    next_rule: alternative
                        .next_rule
                        .as_ref()
                        .and_then(|name| errors.attempt(|| self.look_up(name))),
                    ..Sequel::USUAL
                },
            })
        });
        Rule {
            name: rule.name.clone(),
            documentation: rule.documentation.clone(),
            alternatives: alternatives.collect(),
        }
    }
}
