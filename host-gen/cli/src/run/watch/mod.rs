//! `--trace` and `--coverage`. Any parser that can tell of its tokens and rules can be watched.

mod alternatives;
mod coverage;
mod matching;
mod trace;

use super::place::Position;
use super::printer::Printer;
use alternatives::Alternatives;
use coverage::Coverage;
use gramlet::ErrorKind;
use gramlet::tokens::Event;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::{Grammar, RuleId, Token};
use matching::{Child, Matcher};
use trace::Trace;

/// Some input.
#[derive(Clone)]
pub struct Stretch {
    pub position: Position,
    pub length: u64,
    /// Its bytes, or as many of the first as anyone wants.
    pub text: Vec<u8>,
}

/// A step of a parser. Children come before their parent, and hidden rules leave no trace.
#[derive(Clone)]
pub enum Sight {
    /// It has taken a token, which is known by its place among those of the [`Watch`].
    Shift(usize, Stretch),
    /// The message starts with this token of an earlier header.
    Recall(usize, Stretch),
    /// So many of the latest tokens and rules make up this rule.
    Reduce(RuleId, usize),
    /// The message is whole and right.
    Accept,
    /// The message is wrong.
    Refuse(ErrorKind, Position),
    /// Input between two tokens.
    Skip(Stretch),
    /// Input that is lost to an error.
    Drop(Stretch),
}

#[derive(Clone, Copy)]
pub struct Wants {
    pub trace: bool,
    pub coverage: bool,
}

pub struct Watch<'g> {
    /// The rules, as tables of tokens number them.
    rules: Vec<RuleId>,
    alternatives: Alternatives<'g>,
    matcher: Matcher,
    /// The tokens and rules that have no parent yet.
    stack: Vec<Child>,
    trace: Option<Trace<'g>>,
    coverage: Option<Coverage>,
}

impl<'g> Watch<'g> {
    pub fn new(grammar: &'g Grammar, sources: &'g Sources, tokens: &[Token], wants: Wants) -> Self {
        let mut alternatives = Alternatives::new(sources);
        Self {
            rules: grammar.reachable(),
            matcher: Matcher::new(grammar, tokens, &mut alternatives),
            stack: Vec::new(),
            trace: wants.trace.then(|| Trace::new(grammar, tokens)),
            coverage: wants.coverage.then(|| Coverage::new(&alternatives)),
            alternatives,
        }
    }

    pub fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    /// Sees a node of tables of tokens or of automata. Only a token is asked for its `input`.
    pub fn see_node(
        &mut self,
        node: Event,
        input: impl FnOnce() -> Stretch,
        printer: &mut Printer,
    ) {
        let sight = match node {
            Event::Token(token) => Sight::Shift(usize::from(token.0) - 1, input()),
            Event::Rule { rule, children } => {
                Sight::Reduce(self.rules[usize::from(rule.0)], children as usize)
            }
        };
        self.see(&sight, printer);
    }

    pub fn see(&mut self, sight: &Sight, printer: &mut Printer) {
        let mut taken = None;
        match *sight {
            Sight::Shift(token, _) | Sight::Recall(token, _) => {
                self.stack.push(Child::Token(token as u32));
            }
            Sight::Reduce(rule, children) => {
                let first = self.stack.len() - children;
                let way = self.matcher.way(rule, &self.stack[first..]);
                self.coverage.iter_mut().for_each(|coverage| coverage.reach(&way));
                taken = way.first().copied();
                self.stack.truncate(first);
                self.stack.push(Child::Rule(rule));
            }
            _ => {}
        }
        if let Some(trace) = &self.trace {
            trace.print(sight, taken.map(|id| &self.alternatives.all[id]), &self.stack, printer);
        }
        if let Sight::Accept | Sight::Refuse(..) = sight {
            let is_right = matches!(sight, Sight::Accept);
            self.coverage.iter_mut().for_each(|coverage| coverage.settle(is_right));
            self.stack.clear();
        }
    }

    /// Ends the input, and prints its coverage.
    pub fn finish(self, printer: &mut Printer) {
        if let Some(coverage) = &self.coverage {
            coverage.print(&self.alternatives, printer);
        }
    }
}
