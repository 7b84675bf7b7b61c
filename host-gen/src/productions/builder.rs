//! Making terminals, registers and nonterminals, each only once.

use super::unfolded::edits_list;
use super::way::{Budget, Way};
use super::{
    Constant, Nonterminal, NonterminalId, Occurrence, Production, Productions, RegisterId, Role,
    Symbol, Target, Terminal, TerminalId, Unfolded,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    AlternativeId, CounterId, Framing, Grammar, HeaderPart, Lexeme, Reading, RuleId, Token,
};
use index_vec::index_vec;
use std::collections::HashMap;
use std::ops::Range;

/// How the grammar's author would know a nonterminal.
#[derive(Clone)]
pub(super) struct Source {
    /// The rule that it is cut from.
    pub owner: RuleId,
    pub name: String,
    pub span: Span,
}

impl Source {
    /// That of a written rule.
    pub fn of_rule(grammar: &Grammar, owner: RuleId) -> Self {
        let name = &grammar.rules[owner].name;
        Self { owner, name: name.text.clone(), span: name.span }
    }
}

/// What a register holds. A checksum and a count may share a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holds {
    Checksum,
    Count,
}

/// All that a hidden rule matches and does. Rules with equal structures are one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Structure {
    form: Form,
    /// Only a rule that writes is tied to its owner's record.
    owner: Option<RuleId>,
    ways: Vec<(Vec<Effect>, Vec<Constant>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Plain(Role),
    /// The first `starts` ways begin the loop, and the others are its body.
    Loop {
        starts: usize,
        most: Option<u16>,
        is_tight: bool,
    },
}

/// An occurrence, less where it is written.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Effect {
    symbol: Symbol,
    glued: bool,
    level: u16,
    target: Target,
    /// An index into [`Builder::readings`], since floats have no hash.
    reading: Option<usize>,
    equals: Option<RegisterId>,
    count: Option<(RegisterId, u8)>,
    unread: Vec<Constant>,
    header: Option<HeaderPart>,
}

pub(super) struct Builder<'u> {
    pub productions: Productions,
    pub budget: Budget,
    unfolded: &'u Unfolded,
    terminals: HashMap<Lexeme, TerminalId>,
    registers: HashMap<(Holds, RuleId, String), RegisterId>,
    counters: HashMap<CounterId, RegisterId>,
    readings: Vec<Reading>,
    /// The first use of each structure. It stands for all, so that they unfold together.
    first_uses: HashMap<Structure, Source>,
    hidden: HashMap<Structure, NonterminalId>,
}

impl<'u> Builder<'u> {
    pub fn new(unfolded: &'u Unfolded, grammar: &Grammar) -> Self {
        let span = grammar.entry_span;
        let end = Terminal {
            lexeme: None,
            description: if grammar.stuffing.is_some() { "end of frame" } else { "end of input" }
                .into(),
            span,
            count: None,
            counter: None,
            precedence: None,
        };
        Self {
            productions: Productions {
                terminals: index_vec![end],
                nonterminals: index_vec![],
                productions: index_vec![],
                roots: Vec::new(),
                terminator: None,
                register_count: 0,
                groups: index_vec![],
            },
            budget: Budget::default(),
            unfolded,
            terminals: HashMap::new(),
            registers: HashMap::new(),
            counters: HashMap::new(),
            readings: Vec::new(),
            first_uses: HashMap::new(),
            hidden: HashMap::new(),
        }
    }

    pub fn terminal(&mut self, token: &Token) -> TerminalId {
        if let Some(&known) = self.terminals.get(&token.lexeme) {
            return known;
        }
        let count =
            token.lexeme.source().map(|(rule, name)| self.register(Holds::Count, rule, name));
        let counter = match token.lexeme {
            Lexeme::Guard(id, _) => {
                Some(*self.counters.entry(id).or_insert_with(|| self.productions.new_register()))
            }
            _ => None,
        };
        let Token { lexeme, description, span, .. } = token.clone();
        let terminal = Terminal {
            lexeme: Some(lexeme.clone()),
            description,
            span,
            count,
            counter,
            precedence: None,
        };
        *self.terminals.entry(lexeme).or_insert(self.productions.terminals.push(terminal))
    }

    /// A use of a token whose value goes nowhere.
    pub fn discarded(&mut self, token: &Token) -> Occurrence {
        let symbol = Symbol::Terminal(self.terminal(token));
        let occurrence = Occurrence::new(symbol, Target::Discard, token.span);
        Occurrence { token: Some(token.clone()), ..occurrence }
    }

    /// Adds the root of an entry rule, which `way` uses. Its record takes `size` bytes.
    pub fn root(&mut self, grammar: &Grammar, owner: RuleId, mut way: Way, size: usize) {
        if let Framing::Terminated(token) = &grammar.framing {
            self.productions.terminator = Some(self.terminal(token));
            way.symbols.push(self.discarded(token));
        }
        let source = Source { owner, name: "message".into(), span: grammar.entry_span };
        let root = self.nonterminal(source, Role::Rule { size }, vec![way]);
        self.productions.roots.extend(&self.productions.nonterminals[root].productions);
    }

    pub fn register(&mut self, holds: Holds, rule: RuleId, name: &str) -> RegisterId {
        let entry = self.registers.entry((holds, rule, name.into()));
        *entry.or_insert_with(|| self.productions.new_register())
    }

    pub fn nonterminal(&mut self, source: Source, role: Role, ways: Vec<Way>) -> NonterminalId {
        let Source { name, span, .. } = source;
        let nonterminal = Nonterminal { name, span, role, productions: Vec::new() };
        let left = self.productions.nonterminals.push(nonterminal);
        self.define(left, None, ways);
        left
    }

    /// Gives a nonterminal more productions.
    pub fn define(
        &mut self,
        left: NonterminalId,
        alternative: Option<AlternativeId>,
        ways: Vec<Way>,
    ) {
        for Way { symbols, mut constants, span } in ways {
            constants.sort_by_key(|constant| constant.offset);
            let production =
                Production { left, symbols, constants, precedence: None, alternative, span };
            let id = self.productions.productions.push(production);
            self.productions.nonterminals[left].productions.push(id);
        }
    }

    /// The rule with these ways, which other uses may share.
    pub fn shared(&mut self, source: Source, role: Role, ways: Vec<Way>) -> NonterminalId {
        let structure = self.structure(Form::Plain(role), source.owner, &ways);
        if let Some(&known) = self.hidden.get(&structure) {
            return known;
        }
        let id = self.nonterminal(source, role, ways);
        *self.hidden.entry(structure).or_insert(id)
    }

    /// What stands for these ways in a sequence: a hidden rule, or they themselves if unfolded.
    pub fn hide(&mut self, source: Source, role: Role, ways: Vec<Way>) -> Vec<Way> {
        let structure = self.structure(Form::Plain(role), source.owner, &ways);
        let first = self.first_uses.entry(structure).or_insert_with(|| source.clone());
        if role == Role::Hidden && self.unfolded.inlines(first.span, &first.name) {
            let sides: Vec<_> =
                ways.iter().map(|it| (&it.symbols[..], &it.constants[..])).collect();
            if !edits_list(&self.productions, &sides) {
                return ways;
            }
        }
        let (span, writes) = (source.span, ways.iter().any(Way::writes));
        vec![use_of(self.shared(source, role, ways), writes, span)]
    }

    /// What stands for `loop = start | loop body`, or `None` if it is counted and to be unrolled.
    pub fn hide_loop(
        &mut self,
        source: Source,
        start: &[Way],
        body: &[Way],
        most: Option<u16>,
        is_tight: bool,
    ) -> Result<Option<Way>, Diagnostic> {
        let form = Form::Loop { starts: start.len(), most, is_tight };
        let structure = self.structure(form, source.owner, &[start, body].concat());
        let (span, writes) = (source.span, structure.owner.is_some());
        let first = self.first_uses.entry(structure.clone()).or_insert_with(|| source.clone());
        if most.is_some() && self.unfolded.unrolls(first.span, &first.name) {
            return Ok(None);
        }
        if let Some(&known) = self.hidden.get(&structure) {
            return Ok(Some(use_of(known, writes, span)));
        }
        let itself = [use_of(self.productions.nonterminals.next_idx(), writes, span)];
        let again = self.budget.join([(false, &itself[..]), (is_tight, body)], span)?;
        let counted = most.map(|most| Role::Counted(most, self.productions.new_register()));
        let id =
            self.nonterminal(source, counted.unwrap_or(Role::Hidden), [start, &again].concat());
        self.hidden.insert(structure, id);
        Ok(Some(use_of(id, writes, span)))
    }

    /// A way for `start`, and for one more copy than each of the `counts`. Each extends a rule for
    /// the one before, so that the size is linear.
    pub fn chain(
        &mut self,
        source: &Source,
        start: Vec<Way>,
        body: &[Way],
        counts: Range<u32>,
        is_tight: bool,
    ) -> Result<Vec<Way>, Diagnostic> {
        let mut ways = Vec::new();
        let mut longest = start;
        for copies in counts {
            if !matches!(&longest[..], [only] if only.symbols.len() == 1) {
                let name = format!("{} up to {copies}", source.name);
                longest = self.hide(Source { name, ..*source }, Role::Hidden, longest);
            }
            let pieces = [(false, &longest[..]), (is_tight, body)];
            let longer = self.budget.join(pieces, source.span)?;
            ways.extend(std::mem::replace(&mut longest, longer));
        }
        ways.extend(longest);
        Ok(ways)
    }

    fn structure(&mut self, form: Form, owner: RuleId, ways: &[Way]) -> Structure {
        let owner = ways.iter().any(Way::writes).then_some(owner);
        let ways = ways.iter().map(|way| {
            (way.symbols.iter().map(|it| self.effect(it)).collect(), way.constants.clone())
        });
        Structure { form, owner, ways: ways.collect() }
    }

    fn effect(&mut self, occurrence: &Occurrence) -> Effect {
        let Occurrence {
            symbol,
            glued,
            level,
            target,
            ref token,
            equals,
            count,
            ref unread,
            span: _,
        } = *occurrence;
        let reading = token.as_ref().and_then(|token| token.reading.as_ref()).map(|reading| {
            self.readings.iter().position(|known| known == reading).unwrap_or_else(|| {
                self.readings.push(reading.clone());
                self.readings.len() - 1
            })
        });
        let (unread, header) = (unread.clone(), token.as_ref().and_then(|token| token.header));
        Effect { symbol, glued, level, target, reading, equals, count, unread, header }
    }
}

impl Productions {
    pub(super) fn new_register(&mut self) -> RegisterId {
        self.register_count += 1;
        RegisterId::new(self.register_count - 1)
    }
}

pub(super) fn use_of(hidden: NonterminalId, writes: bool, span: Span) -> Way {
    let target = if writes { Target::At(0) } else { Target::Discard };
    Way::of(Occurrence::new(Symbol::Nonterminal(hidden), target, span))
}
