//! The reference interpreter. It has all of the input, tries every token that any way through the
//! grammar could take, and keeps the ways that the longest match belongs to.

use super::contest::{Before, Contest, Way, Winner};
use super::model::{Framing, Grammar, MOST_COUNTED, Marks};
use super::threads::{Thread, Wish};
use super::vocabulary::{Reading, VOCABULARY};
use gramlet::ErrorKind;
use serde_json::{Value, json};

/// The kind and the offset of an error.
pub type Fault = (ErrorKind, usize);

/// A message, or its faults. If it has several, the parser may report any one.
pub type Verdict = Result<Value, Vec<Fault>>;

/// A verdict that keeps the marks of a right message.
type Ending = Result<(Value, Marks), Vec<Fault>>;

impl Grammar {
    /// Whether it is certain where the message after an error starts. Elsewhere that hangs on how
    /// soon the error is found, which is up to the parser.
    pub fn recovers_by_line(&self) -> bool {
        !self.is_binary && self.framing.is_by_line()
    }

    /// The results of an input. They stop at the first error, unless the grammar
    /// [recovers by line](Self::recovers_by_line).
    pub fn interpret(&self, input: &[u8]) -> Vec<Verdict> {
        let (mut verdicts, mut offset, mut entry) = (Vec::new(), 0, self.first_entry());
        loop {
            let mut reader = Reader::new(self, input, offset, entry);
            match reader.message() {
                None => return verdicts,
                Some(Ok((mut value, marks))) => {
                    if self.second_entry().is_some() {
                        value = json!({ format!("Rule{}", reader.entry): value });
                    }
                    verdicts.extend((!marks.drops).then_some(Ok(value)));
                    (offset, entry) = (reader.offset, marks.then.unwrap_or(self.first_entry()));
                }
                Some(Err(faults)) => {
                    verdicts.push(Err(faults));
                    if !self.recovers_by_line() {
                        return verdicts;
                    }
                    (offset, entry) = (reader.line_end(), self.first_entry());
                }
            }
            if matches!(self.framing, Framing::Document) {
                return verdicts;
            }
        }
    }
}

/// Reads one message.
struct Reader<'g> {
    grammar: &'g Grammar,
    entry: usize,
    input: &'g [u8],
    offset: usize,
    /// Where each token so far starts.
    starts: Vec<usize>,
    ways: Vec<Way<'g>>,
    before: Before,
    /// Where the region that is open ends.
    limit: Option<usize>,
}

impl<'g> Reader<'g> {
    fn new(grammar: &'g Grammar, input: &'g [u8], offset: usize, entry: usize) -> Self {
        let (starts, ways, before) = (Vec::new(), Vec::new(), Before::Nothing);
        let mut reader = Self { grammar, entry, input, offset, starts, ways, before, limit: None };
        reader.explore(Thread::start(&grammar.rules[entry]));
        reader
    }

    fn explore(&mut self, threads: Vec<Thread<'g>>) {
        for thread in threads {
            thread.explore(self.grammar, self.starts.len(), &mut self.ways);
        }
    }

    /// The end of the line that the message is on.
    fn line_end(&self) -> usize {
        let start = self.starts.first().copied().unwrap_or(self.offset);
        let rest = self.input[start..].iter();
        start + rest.take_while(|byte| !b"\r\n".contains(byte)).count()
    }

    fn winner(&self) -> Option<Winner> {
        let &Self { grammar, offset, before, limit, .. } = self;
        let may_end = self.starts.is_empty() || self.finished().is_some();
        let terminator = match grammar.framing {
            Framing::Terminated(terminator) if may_end => Some(terminator),
            _ => None,
        };
        let input = limit.and_then(|limit| self.input.get(..limit)).unwrap_or(self.input);
        Contest { grammar, ways: &self.ways, input, offset, before, limit, terminator }.winner()
    }

    /// Gives nothing if the input ends before a message starts.
    fn message(&mut self) -> Option<Ending> {
        let (grammar, framing) = (self.grammar, self.grammar.framing);
        loop {
            match self.winner() {
                _ if self.complete().is_some_and(|it| it.marks.ends) => return self.finished(),
                Some(Winner::Terminator(length)) if self.starts.is_empty() => {
                    let entry =
                        if framing.is_by_line() { grammar.first_entry() } else { self.entry };
                    *self = Self::new(grammar, self.input, self.offset + length, entry);
                }
                Some(Winner::Terminator(length)) => {
                    let ending = self.finished();
                    self.offset += length;
                    return ending;
                }
                Some(Winner::Token(length, takers)) => {
                    if let Err(faults) = self.shift(length, &takers) {
                        return Some(Err(faults));
                    }
                }
                Some(Winner::Skip(length)) => {
                    (self.offset, self.before) = (self.offset + length, Before::Skip);
                }
                None if self.offset == self.input.len() => return self.end_of_input(),
                None if matches!(framing, Framing::SelfFramed) && self.finished().is_some() => {
                    return self.finished();
                }
                None | Some(Winner::OpenString) => return Some(Err(self.stuck())),
            }
        }
    }

    fn end_of_input(&mut self) -> Option<Ending> {
        if self.starts.is_empty() && !matches!(self.grammar.framing, Framing::Document) {
            return None;
        }
        self.finished().or_else(|| {
            // The end of the input stands in for a last `EOL`.
            let faults = self.stuck();
            let is_line_end =
                |way: &Way| way.0.token().is_some_and(|it| it.is_like(&VOCABULARY.line_end));
            let takers = Vec::from_iter(self.ways.iter().map(is_line_end));
            let shifted = self.shift(0, &takers);
            shifted.ok().and_then(|()| self.finished()).or(Some(Err(faults)))
        })
    }

    fn complete(&self) -> Option<&Thread<'g>> {
        self.ways.iter().find(|(wish, _)| matches!(wish, Wish::End)).map(|(_, thread)| thread)
    }

    /// The verdict, if the message may end here.
    fn finished(&self) -> Option<Ending> {
        let thread = self.complete()?;
        let mut faults = thread.faults.clone();
        faults.extend(thread.is_out_of_quota.then_some((ErrorKind::Syntax, self.offset)));
        Some(if faults.is_empty() { Ok((thread.message(), thread.marks)) } else { Err(faults) })
    }

    /// The faults of a message that cannot go on.
    fn stuck(&self) -> Vec<Fault> {
        let mut faults = vec![(ErrorKind::Syntax, self.offset)];
        let last_start = self.starts.iter().rfind(|&&start| start < self.offset);
        let at_last_token = |kind| last_start.map(|&start| (kind, start));
        match self.limit {
            Some(limit) if limit == self.offset => faults.extend(at_last_token(ErrorKind::Length)),
            // The region may be what has cut a token short.
            Some(_) => faults.push((ErrorKind::Length, self.offset)),
            None => {}
        }
        for (wish, thread) in &self.ways {
            // A token that is cut short may show which tests are due, or be too long itself.
            faults.extend(&thread.faults);
            match *wish {
                Wish::Bytes(_, count) if count > MOST_COUNTED => {
                    faults.push((ErrorKind::Length, self.offset));
                }
                Wish::TooMany => faults.extend(at_last_token(ErrorKind::Length)),
                Wish::Close => faults.extend(at_last_token(ErrorKind::Syntax)),
                _ => {}
            }
        }
        faults
    }

    /// Takes the winning token. Once a single way is left, its faults are the message's.
    fn shift(&mut self, length: usize, takers: &[bool]) -> Result<(), Vec<Fault>> {
        let ways = std::mem::take(&mut self.ways).into_iter().zip(takers);
        let start = self.offset;
        self.starts.push(start);
        let mut threads = Vec::new();
        for ((wish, mut thread), _) in ways.filter(|(_, takes)| **takes) {
            self.offset = start + length;
            let (name, value) = self.take(wish, start);
            let quota = thread.is_out_of_quota.then_some(&ErrorKind::Syntax);
            let kinds = value.as_ref().err().into_iter().flatten().chain(quota);
            thread.faults.extend(kinds.map(|&kind| (kind, start)));
            thread.shift(name, value.unwrap_or_default());
            threads.push(thread);
        }
        if let [sole] = &threads[..]
            && !sole.faults.is_empty()
        {
            return Err(sole.faults.clone());
        }
        self.explore(threads);
        Ok(())
    }

    /// The capture and the value of the token that has come from `start` to here.
    fn take(
        &mut self,
        wish: Wish<'g>,
        start: usize,
    ) -> (Option<&'g str>, Result<Value, Vec<ErrorKind>>) {
        if let Some(token) = wish.token() {
            self.before = Before::Token { is_reader: token.is_reader() };
            if matches!(token.reading, Reading::Quantity(..)) {
                match self.grammar.unit(&self.input[self.offset..]) {
                    Some(length) => self.offset += length,
                    None => return (None, Err(vec![ErrorKind::Syntax])),
                }
            }
        }
        let bytes = &self.input[start..self.offset];
        match wish {
            Wish::Token(name, token) => return (name, token.read(bytes)),
            Wish::Bytes(name, ..=MOST_COUNTED) => return (Some(name), Ok(bytes.into())),
            Wish::Bytes(..) => return (None, Err(vec![ErrorKind::Length])),
            Wish::Equals(token, (kind, first, next)) => {
                let sum = kind.of(&self.input[self.starts[first]..self.starts[next]]);
                let test = |value: Value| (value == sum).then_some(Value::Null);
                return (
                    None,
                    token.read(bytes).and_then(|it| test(it).ok_or(vec![ErrorKind::Checksum])),
                );
            }
            Wish::Open(size) => self.limit = Some(start + size),
            Wish::Close => self.limit = None,
            Wish::Ahead(_) => self.before = Before::Nothing,
            Wish::TooMany | Wish::End => unreachable!("it makes no bid"),
        }
        (None, Ok(Value::Null))
    }
}
