//! Spells tokens.

use super::{BYTES_PER_STEP, Named, Route, Writer};
use crate::draft::{Integer, Piece, Role};
use crate::goal::{Aim, Edge};
use crate::language::{Alphabet, LONGEST, Language, Walks};
use crate::number;
use crate::plan::{Leaf, NodeId};
use gramlet_gen::grammar::{Escapes, Lexeme, Reading, Token};
use gramlet_gen::scanner::{Dfa, DfaStateId};
use std::ops::RangeInclusive;

impl<'a> Writer<'a> {
    pub(super) fn token(&mut self, id: NodeId, leaf: &'a Leaf<'a>, route: Route<'_>) -> Option<()> {
        let token = leaf.token;
        if let Lexeme::Bits(_, name, field) = &token.lexeme {
            let Named::Piece(whole) = self.named(name)? else { return None };
            let role = Role::Bits(whole, *field, false);
            self.draft.pieces.push(Piece { node: id, bytes: 0..0, is_spaced: false, role });
            return Some(());
        }
        let claims = self.draft.claims.len();
        self.spelling.clear();
        let role = self.spell(id, leaf, self.edge(id, route))?;
        self.steps += self.spelling.len() as u64 / BYTES_PER_STEP;
        let bytes = self.draft.keep(&self.spelling);
        let is_spaced = self.close_gap(self.spelling.first().copied());
        let mut piece = Piece { node: id, bytes, is_spaced, role };
        if !self.pad_as_promised(&mut piece, &token.lexeme) && !self.keeps_promise(&mut piece) {
            self.draft.claims.truncate(claims);
            piece = self.spell_as_promised(piece, leaf.language.as_deref()?)?;
        }
        if let (Lexeme::Ahead(_), Some(language)) = (&token.lexeme, &leaf.language) {
            self.promise(language);
        }
        self.draft.pieces.push(piece);
        Some(())
    }

    /// Puts a token's bytes in `spelling`.
    fn spell(&mut self, id: NodeId, leaf: &Leaf<'_>, edge: Option<Edge>) -> Option<Role> {
        let token = leaf.token;
        let max = match token.reading {
            Some(Reading::Text(max) | Reading::Bytes(max)) => max.map(usize::from),
            _ => None,
        };
        match (&token.lexeme, &token.reading) {
            _ if let Some(word) = &leaf.word => self.spelling.extend(word.bytes()),
            (Lexeme::Literal(bytes), _)
                if self.plan.grammar.ignore_case && self.pen.is_upper_case =>
            {
                self.spelling.extend(bytes.iter().map(u8::to_ascii_uppercase))
            }
            (Lexeme::Literal(bytes), _) => self.spelling.extend(bytes),
            // Within a message it belongs to a protocol, and most of those want both.
            (Lexeme::EndOfLine, _) => self.spelling.extend(b"\r\n"),
            (Lexeme::Ahead(_), _) => {}
            (Lexeme::Bytes(count) | Lexeme::Block(count), _) => {
                let most = max.map_or_else(|| self.longest_data(count), |max| Some(max as i128))?;
                let length = self.counted(id, count, 0..=most, edge)?;
                self.data(length);
                return Some(Role::Plain);
            }
            (_, Some(Reading::Integer(_, range))) => return self.integer(id, token, range, edge),
            (lexeme, Some(Reading::Float(scalar, range))) => {
                let bytes =
                    number::float(lexeme, *scalar, range.as_ref(), edge, &mut self.pen.random);
                self.spelling.extend(bytes);
            }
            (&Lexeme::Quoted { quote, escapes }, _) => self.quoted(quote, escapes, max, edge),
            _ => self.text(leaf.language.as_deref()?, Dfa::START, max, edge)?,
        }
        if let Some(edge) = edge {
            self.claim(id, Aim::End(edge));
        }
        Some(Role::Plain)
    }

    fn integer(
        &mut self,
        id: NodeId,
        token: &Token,
        range: &RangeInclusive<i128>,
        mut edge: Option<Edge>,
    ) -> Option<Role> {
        if let Some(name) = &token.equals {
            let Named::Checksum(checksum, covered) = self.named(name)? else { return None };
            // This stands in for it while a region is measured.
            self.spelling.extend(token.lexeme.spell(checksum.largest().into())?);
            return Some(Role::Check(checksum, covered, 0));
        }
        let mut digits = None;
        if let Lexeme::Digits(_, count) = &token.lexeme {
            let (length, end) = self.count(count, 1..=u8::MAX.into(), edge.map(Edge::end))?;
            (digits, edge) =
                (Some(length.try_into().ok()?), edge.filter(|it| end == Some(it.end())));
        }
        let spellable = number::spellable(&token.lexeme, digits);
        let (least, most) =
            (*range.start().max(spellable.start()), *range.end().min(spellable.end()));
        let value = match edge {
            _ if least > most => return None,
            Some(edge) => Some(edge.of(least, most)).filter(|it| spellable.contains(it))?,
            None => number::integer(least..=most, &mut self.pen.random),
        };
        if let (Lexeme::Binary { width, .. }, Some(Reading::Integer(scalar, _))) =
            (&token.lexeme, &token.reading)
        {
            // It would wrap around.
            if !scalar.integer_range().contains(&value) || value >= 1 << (8 * width) {
                return None;
            }
        }
        self.spelling.extend(number::spell(
            &token.lexeme,
            value,
            digits,
            edge,
            &mut self.pen.random,
        ));
        if let Some(edge) = edge {
            self.claim(id, Aim::End(edge));
        }
        let range = if edge.is_some_and(Edge::is_past) { value..=value } else { least..=most };
        Some(Role::Integer(Integer { value, range, edge, digits }))
    }

    /// Printable in a grammar of lines, where a person may have to read it.
    fn data(&mut self, length: usize) {
        let is_text =
            self.plan.terminator.as_ref().is_some_and(|it| it.token.lexeme == Lexeme::EndOfLine);
        let bytes = std::iter::repeat_with(|| self.pen.random.byte()).take(length);
        self.spelling.extend(bytes.map(|byte| if is_text { b'a' + byte % 26 } else { byte }));
    }

    fn quoted(&mut self, quote: u8, escapes: Escapes, max: Option<usize>, edge: Option<Edge>) {
        let (random, store) = (&mut self.pen.random, &mut self.spelling);
        let length = match (edge, max) {
            (Some(edge), Some(max)) => edge.of(0, max as i128),
            _ => random.within(0..=max.unwrap_or(LONGEST).min(12) as i128),
        };
        store.push(quote);
        for _ in 0..length {
            match (random.below(24), escapes) {
                (0, Escapes::Json) => {
                    store.extend([b'\\', random.pick(&[quote, b'\\', b'n', b't'])])
                }
                (0, Escapes::Doubled) => store.extend([quote; 2]),
                (1..4, _) => store.push(random.pick(b"  0123456789")),
                _ => store.push(b'a' + random.byte() % 26),
            }
        }
        store.push(quote);
    }

    /// Writes the rest of a match, from this state on.
    pub(super) fn text(
        &mut self,
        language: &Language,
        state: DfaStateId,
        max: Option<usize>,
        edge: Option<Edge>,
    ) -> Option<()> {
        let spread = if self.pen.random.one_in(4) { 24 } else { 8 };
        let further = self.pen.random.below(spread);
        let room = self.room().filter(|_| self.pen.random.one_in(2));
        let length = |walks: &Walks| match (edge, max) {
            (Some(Edge::Least), _) => walks.shortest(state, 0),
            (Some(Edge::Most), Some(max)) => walks.longest(state, max),
            (Some(Edge::Above), Some(max)) => walks.shortest(state, max + 1),
            _ => {
                let most = room.unwrap_or(walks.shortest(state, 0)? + further);
                walks.longest(state, most.min(max.unwrap_or(LONGEST)))
            }
        };
        let (alphabet, walks) = (self.pen.alphabet, language.walks(self.pen.alphabet, length));
        if edge.is_some() && alphabet == Alphabet::Printable {
            self.pen.alphabet = Alphabet::Letters;
        }
        let written =
            length(walks).map(|it| walks.write(state, it, &mut self.pen, &mut self.spelling));
        self.pen.alphabet = alphabet;
        written
    }

    /// Ends the message with a line feed if that will do, unless that would undo its `then`.
    pub(super) fn terminate(&mut self) -> Option<()> {
        let sequel = self.draft.sequel;
        self.spelling.clear();
        match &self.plan.terminator {
            Some(Leaf { word: Some(word), .. }) => {
                self.spelling.extend(format!(" {word}\n").bytes())
            }
            None if self.plan.takes_words => self.spelling.push(b'\n'),
            None => {}
            Some(_) if sequel.ends_itself && !self.order.is_flawed => {}
            Some(Leaf { token, language, .. }) => {
                let language = language.as_deref()?;
                let has_choice = token.lexeme != Lexeme::EndOfLine && !self.order.is_flawed;
                let is_line =
                    !has_choice || sequel.next_rule.is_none() && self.pen.random.one_in(2);
                match is_line && language.dfa.longest_match(b"\n").is_some() {
                    true => self.spelling.push(b'\n'),
                    false => self.text(language, Dfa::START, None, Some(Edge::Least))?,
                }
            }
        }
        self.draft.terminator = std::mem::take(&mut self.spelling);
        Some(())
    }
}
