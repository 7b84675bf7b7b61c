//! Finds every configuration that a parser can reach.

use super::calls::Calls;
use super::nesting::Nesting;
use super::stack::{Frame, Stack, Stacks, top};
use super::*;
use crate::grammar::{Framing, Guard, Lexeme, Sequel, Token};
use crate::productions::{END, Role};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// What a configuration stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Place {
    /// The parser waits for a token.
    Between(Stack),
    /// The same, and the innermost region has been found to have bytes left.
    Inside(Stack),
    /// It must know what lies under these frames, and has perhaps seen the next token.
    Under(Stack, Option<TerminalId>),
    /// The message is complete.
    Done(Sequel),
}

/// A search from the starts of a parser, with one choice of [`Calls`].
pub struct Walk<'a> {
    pub grammar: &'a Grammar,
    pub lexicon: &'a Lexicon,
    pub stacks: Stacks<'a>,
    /// Where the running CRC lies, if there is one.
    pub crc: Option<Slot>,
    /// Where the end of the outermost region is noted, if recovery must find that.
    pub limit: Option<Slot>,
    pub nesting: Nesting,
    pub has_glue: bool,
    pub has_fallbacks: bool,
    found: IndexVec<ConfigurationId, Rc<Place>>,
    identities: HashMap<Rc<Place>, ConfigurationId>,
    /// The frames in all that has been found.
    frames: usize,
    /// For each choice that a scanned token leads to, the rest of its edges.
    rests: HashMap<ConfigurationId, Vec<Edge>>,
}

impl<'a> Walk<'a> {
    pub fn new(
        grammar: &'a Grammar,
        lexicon: &'a Lexicon,
        mut stacks: Stacks<'a>,
        calls: Calls,
    ) -> Result<Self, Obstacle> {
        if !calls.is_empty() {
            // A loop's one counter could not serve several levels.
            let mut nonterminals = stacks.productions.nonterminals.indices();
            if let Some(counted) =
                nonterminals.find(|&id| matches!(stacks.role(id), Role::Counted(..)))
            {
                return Err(Obstacle::Loop(counted));
            }
            stacks.reserve_early_values()?;
        }
        let is_crc = |id| matches!(stacks.checksum(id), Some(Checksum::Crc(_)));
        let has_crc = stacks.productions.nonterminals.indices().any(is_crc);
        let opens = |it: &Token| matches!(it.lexeme, Lexeme::Guard(_, Guard::Open(_)));
        let has_limit =
            grammar.tokens().any(opens) && !matches!(grammar.framing, Framing::Document);
        let mut occurrences = stacks.productions.productions.iter().flat_map(|it| &it.symbols);
        Ok(Self {
            grammar,
            lexicon,
            crc: has_crc.then(|| stacks.reserve(gramlet::step::CRC_SIZE)),
            limit: has_limit.then(|| stacks.reserve(gramlet::step::LIMIT_SIZE)),
            nesting: Nesting::new(calls, grammar.depth, &mut stacks),
            stacks,
            has_glue: occurrences.any(|occurrence| occurrence.glued),
            has_fallbacks: grammar.alternatives().any(|alternative| alternative.is_fallback),
            found: IndexVec::new(),
            identities: HashMap::new(),
            frames: 0,
            rests: HashMap::new(),
        })
    }

    /// Gives the parser and its weight, which foretells the size of its steps. Gives up once that
    /// passes `most_weight`. `path_bytes` of memory are set aside for the [`Path`].
    pub fn run(
        mut self,
        most_weight: usize,
        path_bytes: usize,
    ) -> Result<Option<(Flat, usize)>, Obstacle> {
        let (mut starts, mut weight) = (Vec::new(), 0);
        let path_slot = self.stacks.reserve(path_bytes);
        for &state in &self.stacks.automaton.starts {
            let stack = self.stacks.start(state)?;
            starts.push(self.identify(Place::Between(stack))?);
        }
        let mut configurations = IndexVec::<ConfigurationId, Configuration>::new();
        // New segments give choices new arms, which lead to new configurations, and so on.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            while let Some(place) = self.found.get(configurations.next_idx()).cloned() {
                let id = configurations.push(self.configuration(&place)?);
                weight += self.weight(&configurations[id]);
                if weight > most_weight {
                    return Ok(None);
                }
            }
            for (id, configuration) in configurations.iter_mut_enumerated() {
                if let Some(choice) = &mut configuration.choice {
                    let added = self.add_arms(id, choice)?;
                    has_grown |= added > 0;
                    weight += added;
                }
            }
        }
        for edge in configurations.iter_mut().flat_map(|configuration| &mut configuration.edges) {
            self.join_rests(edge)?;
        }
        for &start in &starts {
            self.pass_over_empty_messages(start, &mut configurations[start])?;
        }
        let path = self.path(&starts, path_slot, &mut configurations)?;
        let next_starts = self.next_starts(&starts, &mut configurations);
        starts.extend(next_starts.iter().map(|&(_, start)| start));
        starts.extend(path.as_ref().map(|path| path.start));
        let Stacks { message_size, memory_bytes, .. } = self.stacks;
        let most_kept = self.stacks.most_kept + self.nesting.most_kept(&self.stacks);
        let flat = Flat {
            configurations,
            starts,
            next_starts,
            path,
            message_size,
            memory_bytes,
            stack: self.nesting.slot,
            crc: self.crc,
            limit: self.limit,
            needs_starts: self.stacks.events.needs_starts,
            most_kept,
        };
        Ok((weight <= most_weight).then_some((flat, weight)))
    }

    /// Each configuration has its own copy of the moves of its tokens.
    fn weight(&self, configuration: &Configuration) -> usize {
        let tokens =
            configuration.edges.iter().filter_map(|edge| self.lexicon.token(edge.terminal));
        1 + tokens.flat_map(|dfa| &dfa.states).map(|state| state.moves.len()).sum::<usize>()
    }

    /// The configuration that stands for a place. A new one is built later, in order of number.
    pub fn identify(&mut self, place: Place) -> Result<ConfigurationId, Diagnostic> {
        if let Some(&known) = self.identities.get(&place) {
            return Ok(known);
        }
        if let Place::Between(stack) = &place {
            self.frames += stack.len();
            self.check_size(stack)?;
        }
        // A copy has no spare capacity.
        let place = Rc::new(place.clone());
        let id = self.found.push(place.clone());
        self.identities.insert(place, id);
        Ok(id)
    }

    fn check_size(&self, stack: &Stack) -> Result<(), Diagnostic> {
        let excess = if self.found.len() >= CONFIGURATION_LIMIT {
            format!("{CONFIGURATION_LIMIT} points between tokens")
        } else if self.frames > FRAME_LIMIT {
            format!("{FRAME_LIMIT} items under way, summed over the points between tokens")
        } else {
            return Ok(());
        };
        let item = self.stacks.items(top(stack).state)[0];
        let rule = &self.stacks.productions.nonterminals[self.stacks.production(item).left];
        Err(Diagnostic::at(rule.span, "the grammar is too large to flatten").note(format!(
            "each use of a rule is a copy, and at `{}` they pass {excess}",
            rule.name
        )))
    }

    fn configuration(&mut self, place: &Place) -> Result<Configuration, Obstacle> {
        let stack = match place {
            Place::Between(stack) | Place::Inside(stack) | Place::Under(stack, _) => stack,
            &Place::Done(sequel) => return Ok(Configuration { sequel, ..Configuration::DONE }),
        };
        let Frame { state, free, .. } = *top(stack);
        let region = top(stack).regions.last().copied();
        let mut configuration = Configuration { state, free, region, ..Configuration::DONE };
        if let Place::Under(..) = place {
            configuration.choice = Some(Choice::default());
            return Ok(configuration);
        }
        let mut terminals = self.stacks.viable(stack).collect();
        configuration.choice = self.guard(place, stack, &mut terminals)?;
        for terminal in terminals {
            if terminal == END {
                configuration.end = Some(self.end(stack.clone(), Vec::new())?);
            } else {
                let (edge, free) = self.edge(stack.clone(), terminal, false)?;
                configuration.edges.push(edge);
                configuration.free = configuration.free.max(free);
            }
        }
        Ok(configuration)
    }

    /// Gives a choice an arm for each segment that is new to it, and says how many were.
    fn add_arms(&mut self, id: ConfigurationId, choice: &mut Choice) -> Result<usize, Obstacle> {
        let Place::Under(known, terminal) = Place::clone(&self.found[id]) else { return Ok(0) };
        let segments = self.nesting.under(&known)[choice.arms.len()..].to_vec();
        for segment in &segments {
            let stack = [&segment[..], &known].concat();
            choice.arms.push(match terminal {
                None => Some(self.settle(stack, Vec::new())?),
                Some(terminal) if !self.stacks.takes(&stack, terminal) => {
                    choice.expected.extend(self.stacks.viable(&stack));
                    None
                }
                Some(END) => Some(self.end(stack, Vec::new())?),
                Some(terminal) => {
                    let (rest, _) = self.edge(stack, terminal, true)?;
                    let transition = Transition {
                        effects: [&rest.before[..], &rest.after].concat(),
                        next: rest.next,
                    };
                    self.rests.entry(id).or_default().push(rest);
                    Some(transition)
                }
            });
        }
        Ok(segments.len())
    }

    /// Tells an edge that ends at a choice what the scanner must know of the token beforehand.
    fn join_rests(&self, edge: &mut Edge) -> Result<(), Diagnostic> {
        let (mut pending, mut seen) = (vec![edge.next], BTreeSet::new());
        let mut manner = None;
        while let Some(choice) = pending.pop() {
            for rest in
                self.rests.get(&choice).filter(|_| seen.insert(choice)).into_iter().flatten()
            {
                let shifts = !rest.descriptions.is_empty();
                let own = (rest.glued, rest.is_fallback);
                if !rest.checksums.is_empty() || shifts && *manner.get_or_insert(own) != own {
                    return Err(Diagnostic::at(
                        rest.span,
                        "how to read this hangs on how deeply the rule before it nests",
                    )
                    .note("a checksum starts or ends here, or `~` or `else` holds in only some places")
                    .help("end the nested rule with a token of its own, such as a bracket"));
                }
                edge.descriptions.extend(rest.descriptions.iter().cloned());
                pending.push(rest.next);
            }
        }
        (edge.glued, edge.is_fallback) = manner.unwrap_or((edge.glued, edge.is_fallback));
        Ok(())
    }

    /// Makes a terminator at the start of a message lead back to that start.
    fn pass_over_empty_messages(
        &self,
        id: ConfigurationId,
        start: &mut Configuration,
    ) -> Result<(), Diagnostic> {
        match (&self.grammar.framing, self.stacks.productions.terminator) {
            _ if start.choice.is_some() => {
                return Err(Diagnostic::at(
                    self.grammar.entry_span,
                    "a message cannot start with `within`",
                )
                .help("read its length first"));
            }
            (Framing::Terminated(token), Some(terminal)) => {
                start.edges.retain(|edge| edge.terminal != terminal);
                start.edges.push(Edge::bare(terminal, token.span, id));
            }
            (Framing::SelfFramed, _) if start.end.is_some() => {
                return Err(Diagnostic::at(
                    self.grammar.entry_span,
                    "a message with no terminator can be empty",
                )
                .help("make one of its items mandatory, or add `until EOL`"));
            }
            _ => {}
        }
        Ok(())
    }
}
