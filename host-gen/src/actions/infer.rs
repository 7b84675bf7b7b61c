//! Finds the methods, their fields, and the rules and tokens whose values those need.

use super::parts::{Part, Splitter, either};
use super::types::{Holder, Resolved, Variables};
use super::{Count, Field, Method, Record, RecordId, Scanned, Type, TypeId};
use crate::diagnostic::Diagnostic;
use crate::flatten::common_reading;
use crate::grammar::{Alternative, ExpressionKind, Grammar, Lexeme, Rule, RuleId, Token};
use crate::source::Input;
use crate::values::token_value;
use index_vec::{IndexVec, index_vec};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The field of an alternative that passes a value on.
const PASSED: &str = "value";

pub(super) struct Inferred<'g> {
    pub types: IndexVec<TypeId, Type>,
    pub records: IndexVec<RecordId, Record>,
    pub tokens: HashMap<Lexeme, TypeId>,
    pub rules: BTreeMap<RuleId, TypeId>,
    pub outputs: BTreeSet<TypeId>,
    /// The alternatives of every reachable rule.
    pub shapes: BTreeMap<RuleId, Vec<Shape<'g>>>,
}

/// An alternative, and the record that it fills if its rule has a value.
pub(super) struct Shape<'g> {
    pub part: Part<'g>,
    pub record: Option<RecordId>,
}

/// A message has a value if its rule can give one. `program = statement*` cannot, and need not.
pub(super) fn infer(grammar: &Grammar, input: Input) -> Result<Inferred<'_>, Diagnostic> {
    let splitter = Splitter::new(grammar);
    let attempt = |has_output| Inference::new(grammar, input, &splitter).run(has_output);
    if grammar.entries.iter().all(|entry| splitter.with_methods.contains(entry))
        && let Ok(inferred) = attempt(true)
    {
        return Ok(inferred);
    }
    attempt(false)
}

struct Inference<'g, 's> {
    grammar: &'g Grammar,
    input: Input,
    splitter: &'s Splitter,
    variables: Variables,
    records: IndexVec<RecordId, Record>,
    tokens: HashMap<Lexeme, TypeId>,
    rules: BTreeMap<RuleId, TypeId>,
    /// The rules that need a value, and have no records yet.
    pending: BTreeMap<RuleId, TypeId>,
}

impl<'g, 's> Inference<'g, 's> {
    fn new(grammar: &'g Grammar, input: Input, splitter: &'s Splitter) -> Self {
        let (variables, records, tokens, rules, pending) = Default::default();
        Self { grammar, input, splitter, variables, records, tokens, rules, pending }
    }

    fn run(mut self, has_output: bool) -> Result<Inferred<'g>, Diagnostic> {
        let grammar = self.grammar;
        let reachable = grammar.reachable();
        let has_method =
            |rule: RuleId| grammar.rules[rule].alternatives.iter().any(Alternative::asks_for_value);
        for &rule in reachable.iter().filter(|&&rule| has_method(rule)) {
            let id = self.rule_type(rule);
            self.variables.of_user.push(id);
        }
        let entries = grammar.entries.iter().filter(|_| has_output);
        let outputs: Vec<_> = entries.map(|&entry| self.rule_type(entry)).collect();

        let mut shapes = BTreeMap::new();
        while let Some((rule, result)) = self.pending.pop_first() {
            shapes.insert(rule, self.shapes(&grammar.rules[rule], result)?);
        }
        for rule in reachable.into_iter().filter(|rule| !self.rules.contains_key(rule)) {
            let shape = |it: &'g Alternative| {
                Ok(Shape { part: self.splitter.split(&it.expression, None)?, record: None })
            };
            let alternatives = grammar.rules[rule].alternatives.iter();
            shapes.insert(rule, alternatives.map(shape).collect::<Result<_, Diagnostic>>()?);
        }

        let Self { variables, mut records, mut tokens, mut rules, .. } = self;
        let Resolved { types, numbers } = variables.resolve()?;
        let in_records = records.iter_mut().flat_map(|record| {
            record.fields.iter_mut().map(|field| &mut field.item).chain([&mut record.result])
        });
        for id in in_records.chain(tokens.values_mut()).chain(rules.values_mut()) {
            *id = numbers[*id];
        }
        let outputs = outputs.iter().map(|&output| numbers[output]).collect();
        Ok(Inferred { types, records, tokens, rules, outputs, shapes })
    }

    /// The type of a rule, which from now on needs a value.
    fn rule_type(&mut self, rule: RuleId) -> TypeId {
        *self.rules.entry(rule).or_insert_with(|| {
            let id = self.variables.add(Holder::Rule(rule), &self.grammar.rules[rule].name.text);
            self.pending.insert(rule, id);
            id
        })
    }

    fn shapes(&mut self, rule: &'g Rule, result: TypeId) -> Result<Vec<Shape<'g>>, Diagnostic> {
        let mut methods = HashMap::new();
        let mut shapes = Vec::new();
        for alternative in &rule.alternatives {
            if !alternative.asks_for_value() {
                shapes.push(self.passing(rule, alternative, result)?);
                continue;
            }
            let name = &alternative.label.as_ref().unwrap_or(&rule.name).text;
            let id = *methods.entry(name).or_insert_with(|| {
                let method = Method {
                    name: name.clone(),
                    is_labelled: alternative.label.is_some(),
                    documentation: String::new(),
                };
                self.records.push(Record { method: Some(method), fields: IndexVec::new(), result })
            });
            if let Some(method) =
                self.records[id].method.as_mut().filter(|it| it.documentation.is_empty())
            {
                method.documentation.clone_from(&alternative.documentation);
            }
            let part = self.splitter.split(&alternative.expression, None)?;
            self.add_fields(id, &part)?;
            shapes.push(Shape { part, record: Some(id) });
        }
        for id in methods.into_values() {
            for field in &mut self.records[id].fields {
                let spellings = shapes.iter().filter(|shape| shape.record == Some(id));
                field.count = match either(spellings.map(|shape| shape.part.bounds(&field.name))) {
                    [1, 1] => Count::One,
                    [_, 1] => Count::Optional,
                    _ => Count::List,
                };
            }
        }
        Ok(shapes)
    }

    /// An alternative with neither a label nor captures passes on the value of one item.
    fn passing(
        &mut self,
        rule: &Rule,
        alternative: &'g Alternative,
        result: TypeId,
    ) -> Result<Shape<'g>, Diagnostic> {
        let part = self.splitter.split(&alternative.expression, Some(PASSED))?;
        if part.bounds(PASSED) != [1, 1] {
            let message =
                format!("`{}` needs a value, and this does not give exactly one", rule.name.text);
            return Err(Diagnostic::at(alternative.expression.span, message)
                .help("give the alternative a label, and capture what its method needs"));
        }
        let fields = index_vec![Field { name: PASSED.into(), item: result, count: Count::One }];
        let id = self.records.push(Record { method: None, fields, result });
        self.add_fields(id, &part)?;
        Ok(Shape { part, record: Some(id) })
    }

    /// Gives a record the fields that a part stores, and those the types of what is stored.
    fn add_fields(&mut self, record: RecordId, part: &Part<'_>) -> Result<(), Diagnostic> {
        for (symbol, store) in part.stores() {
            let fields = &mut self.records[record].fields;
            let field = fields.position(|field| field.name == store.field).unwrap_or_else(|| {
                let item = self.variables.add(Holder::Field, store.field);
                fields.push(Field { name: store.field.into(), item, count: Count::One })
            });
            let item = fields[field].item;
            let stored = match (&store.literal, &symbol.kind) {
                (None, ExpressionKind::Rule(rule)) => self.rule_type(*rule),
                (None, ExpressionKind::Token(token)) => self.token_type(token)?,
                (literal, _) => {
                    self.variables
                        .literals
                        .extend(literal.clone().map(|it| (item, it, symbol.span)));
                    continue;
                }
            };
            self.variables.unify(item, stored);
        }
        Ok(())
    }

    /// The type that this use of a token gives. From now on the token has a value.
    fn token_type(&mut self, token: &Token) -> Result<TypeId, Diagnostic> {
        let is_read = self.input == Input::Bytes && !matches!(token.lexeme, Lexeme::Stream(_));
        let reading = is_read.then(|| token_value(token)).transpose()?;
        if !self.tokens.contains_key(&token.lexeme) {
            let holder = if self.input == Input::Bytes { Holder::Scanner } else { Holder::Token };
            let id = self.variables.add(holder, &token.word());
            self.tokens.insert(token.lexeme.clone(), id);
            self.variables.of_user.push(id);
            if self.input == Input::Bytes {
                let uses = self.grammar.tokens().filter(|it| it.lexeme == token.lexeme);
                let stored = common_reading(&Vec::from_iter(uses))?;
                self.variables.scanned.push((
                    id,
                    stored.map_or(Scanned::Stream, Scanned::Stored),
                    token.span,
                ));
            }
        }
        let Some(reading) = reading else { return Ok(self.tokens[&token.lexeme]) };
        let id = self.variables.add(Holder::Scanner, &token.word());
        self.variables.of_user.push(id);
        self.variables.scanned.push((id, Scanned::Decoded(reading), token.span));
        Ok(id)
    }
}
