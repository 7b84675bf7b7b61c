//! Writes automata as a blob.

use super::states::{Point, States};
use crate::automata::{AutomatonId, Symbol};
use crate::diagnostic::{Diagnostic, Span};
use crate::ll::Sets;
use crate::pack::seal;
use fixedbitset::FixedBitSet;
use gramlet::blob::Input;
use gramlet::general::Engine;
use gramlet::general::tables::{Contents, Kind, LAST, NO_CHOICE, ONLY_FINISH, Rank};
use index_vec::IndexVec;
use std::collections::HashMap;

/// States times tokens, which bounds the time and the memory that they take.
const MOST_CHOICES: usize = 4 << 20;

/// A kind, a symbol and a target.
type Move = (Kind, usize, usize);

const FINISH: Move = (Kind::Finish, 0, 0);

/// `written` gives each rule the written one that it is, or is a part of. With the blob come the
/// bytes of each written rule: its states, and the lists of moves that it was the first to need.
pub(super) fn blob(
    mut states: States<'_>,
    written: &IndexVec<AutomatonId, AutomatonId>,
    engine: Engine,
    names: &[u8],
    span: Span,
) -> Result<(Vec<u8>, Vec<usize>), Diagnostic> {
    let too_large = || {
        Diagnostic::at(span, "the grammar is too large for a GLL or Earley parser").note(format!(
            "the limit is {} for its tokens, its states and the moves between them, and \
             {MOST_CHOICES} for its tokens times its states",
            u16::MAX
        ))
    };
    let automata = states.automata;
    let (sets, tokens) = (Sets::new(automata), automata.tokens.len());
    let (mut rows, mut choices, mut lists) =
        (Vec::new(), vec![Vec::new(); tokens + 1], Lists::new());
    let mut rule_bytes = vec![0; written.len()];
    while let Some(&point) = states.points.get(rows.len()) {
        let (rank, moves) = (states.rank(point), moves(&mut states, &sets, point));
        let (rule, listed) =
            (written[automata.states[point.0].automaton].index(), lists.moves.len());
        rows.push([rank.0.into(), rule]);
        let mut by_token = vec![Vec::new(); tokens + 1];
        for (step, leads_to) in moves {
            leads_to.ones().chain([tokens]).for_each(|token| by_token[token].push(step));
        }
        for (row, list) in choices.iter_mut().zip(by_token) {
            row.push(lists.choice(list, rank));
        }
        let words = rows[0].len() + choices.len() + lists.moves[listed..].as_flattened().len();
        rule_bytes[rule] += words * size_of::<u16>();
        if rows.len() * tokens > MOST_CHOICES || lists.moves.len() > usize::from(u16::MAX) {
            return Err(too_large());
        }
    }
    // A parser calls an entry rule itself, so the roots are left out.
    let roots = automata.roots.iter().map(|&root| &automata.states[automata.automata[root].start]);
    let entries = roots.flat_map(|root| &root.transitions).map(|it| match it.symbol {
        Symbol::Rule(rule) => rule.index(),
        Symbol::Token(_) => unreachable!("a root starts with its entry rule"),
    });
    let is_ranked = states.token_ranks.iter().any(|&rank| rank != Rank(0));
    let ranks = states.token_ranks.iter().filter(|_| is_ranked).map(|rank| rank.0.into());

    let narrow = |number: usize| u16::try_from(number).map_err(|_| too_large());
    let section = |numbers: &[usize]| {
        let numbers = numbers.iter().map(|&it| narrow(it).map(u16::to_le_bytes));
        numbers.collect::<Result<Vec<_>, _>>().map(Vec::into_flattened)
    };
    let contents = Contents {
        engine,
        tokens: narrow(tokens)?,
        rules: narrow(states.rules)?,
        entries: &section(&Vec::from_iter(entries))?,
        states: &section(rows.as_flattened())?,
        choices: &section(&choices.concat())?,
        moves: &section(lists.moves.as_flattened())?,
        ranks: &section(&Vec::from_iter(ranks))?,
        names,
    };
    Ok((seal(Input::Automata, &contents, None), rule_bytes))
}

/// The moves from a point, each with the tokens that it can lead to.
fn moves(states: &mut States<'_>, sets: &Sets<'_>, (id, last): Point) -> Vec<(Move, FixedBitSet)> {
    let state = &states.automata.states[id];
    let follow = &sets.follow[state.automaton];
    let moves = state.transitions.iter().map(|transition| {
        let (kind, symbol) = match transition.symbol {
            Symbol::Token(token) => (Kind::Shift, token.index()),
            Symbol::Rule(rule) => {
                states.mark(rule).map_or((Kind::Call, rule.index()), |it| (Kind::Mark, it.index()))
            }
        };
        let mut tokens = sets.first_of(transition);
        if sets.can_finish_over(transition) {
            tokens.union_with(follow);
        }
        ((kind, symbol, states.target(last, transition)), tokens)
    });
    moves.chain(state.is_final.then(|| (FINISH, follow.clone()))).collect()
}

/// The section `moves`, in which equal lists are shared.
struct Lists {
    moves: Vec<[usize; 3]>,
    places: HashMap<Vec<Move>, usize>,
}

impl Lists {
    fn new() -> Self {
        let reserved = vec![encoded(FINISH, true); usize::from(ONLY_FINISH) + 1];
        Self { moves: reserved, places: HashMap::new() }
    }

    fn choice(&mut self, list: Vec<Move>, rank: Rank) -> usize {
        match list[..] {
            [] => NO_CHOICE.into(),
            // Precedence looks at the item in which an alternative ends.
            [FINISH] if rank == Rank(0) => ONLY_FINISH.into(),
            _ => *self.places.entry(list).or_insert_with_key(|list| {
                let start = self.moves.len();
                self.moves
                    .extend(list.iter().zip(1..).map(|(&it, n)| encoded(it, n == list.len())));
                start
            }),
        }
    }
}

fn encoded((kind, symbol, target): Move, is_last: bool) -> [usize; 3] {
    [kind as usize + usize::from(if is_last { LAST } else { 0 }), symbol, target]
}
