//! What precedence makes of a token with several meanings, as yacc settles it.

use crate::grammar::Associativity;
use crate::productions::{ProductionId, Productions, TerminalId};
use std::cmp::Ordering;

/// The meanings of a token that precedence leaves. More than one is a conflict.
pub(super) struct Choice {
    pub shifts: bool,
    pub reductions: Vec<ProductionId>,
    /// The reductions that precedence has set against the shift, whichever won.
    pub rulings: Vec<Ruling>,
    /// Whether `nonassoc` makes it an error, whatever else is left.
    forbidden: bool,
}

/// A choice between taking a token and finishing a production, which precedence made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// The token.
    pub terminal: TerminalId,
    /// The production.
    pub production: ProductionId,
    /// What came of it.
    pub winner: Winner,
}

/// The meaning that a token is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    /// It is taken.
    Shift,
    /// The production is finished first.
    Reduce(ProductionId),
    /// It is refused.
    Error,
}

impl Choice {
    /// Sets each reduction in turn against the shift, for as long as that stands. Precedence never
    /// chooses between two reductions.
    pub fn new(
        productions: &Productions,
        terminal: TerminalId,
        shifts: bool,
        reductions: impl IntoIterator<Item = ProductionId>,
    ) -> Self {
        let mut choice =
            Self { shifts, reductions: Vec::new(), forbidden: false, rulings: Vec::new() };
        for production in reductions {
            let winner = choice.shifts.then(|| duel(productions, terminal, production)).flatten();
            choice.rulings.extend(winner.map(|winner| Ruling { terminal, production, winner }));
            match winner {
                None => choice.reductions.push(production),
                Some(Winner::Shift) => {}
                Some(Winner::Reduce(_)) => {
                    choice.shifts = false;
                    choice.reductions.push(production);
                }
                Some(Winner::Error) => (choice.shifts, choice.forbidden) = (false, true),
            }
        }
        choice
    }

    /// In a conflict the shift wins, or else the earliest reduction.
    pub fn winner(&self) -> Option<Winner> {
        match self {
            Self { forbidden: true, .. } => Some(Winner::Error),
            Self { shifts: true, .. } => Some(Winner::Shift),
            Self { reductions, .. } => reductions.first().copied().map(Winner::Reduce),
        }
    }
}

fn duel(productions: &Productions, terminal: TerminalId, id: ProductionId) -> Option<Winner> {
    let token = productions.terminals[terminal].precedence?;
    let production = productions.productions[id].precedence?;
    match (token.level.cmp(&production.level), token.associativity) {
        (Ordering::Greater, _) | (Ordering::Equal, Associativity::Right) => Some(Winner::Shift),
        (Ordering::Less, _) | (Ordering::Equal, Associativity::Left) => Some(Winner::Reduce(id)),
        (Ordering::Equal, Associativity::Nonassociative) => Some(Winner::Error),
        (Ordering::Equal, Associativity::Unspecified) => None,
    }
}
