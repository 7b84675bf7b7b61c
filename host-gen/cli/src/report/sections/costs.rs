//! Which rules the flash and the RAM go to.

use super::rules::link;
use crate::report::model::{Anchor, Block, Column, Entry, Phrase, Piece, Table};
use gramlet_gen::inspect::{Account, Cost, Size};
use std::cmp::Reverse;

const COLUMNS: &[Column] = &[
    Column::Words("Rule"),
    Column::Numbers("Flash"),
    Column::Words(""),
    Column::Numbers("RAM"),
    Column::Numbers("Its value"),
];

pub fn section(size: &Size, costs: &[Cost]) -> Entry {
    let mut costs = Vec::from_iter(costs);
    costs.sort_by_key(|it| (matches!(it.account, Account::Other(_)), Reverse((it.flash, it.ram))));
    let most = costs.iter().map(|it| it.flash).max().unwrap_or(1) as f64;
    let bytes = |count: usize| if count == 0 { Phrase::default() } else { count.into() };
    let rows = costs.iter().map(|Cost { account, flash, ram, value }| {
        let bar = Phrase(vec![Piece::Bar(*flash as f64 / most)]);
        vec![name(account), bytes(*flash), bar, bytes(*ram), bytes(*value)]
    });
    let ram = bytes(size.ram_bytes.unwrap_or(0));
    let total =
        vec!["Total".into(), size.table_bytes.into(), Phrase::default(), ram, Phrase::default()];
    let has_values = costs.iter().any(|it| it.value > 0);
    let columns = &COLUMNS
        [..COLUMNS.len() - usize::from(!has_values) - usize::from(size.ram_bytes.is_none())];
    let rows = rows.chain([total]).map(|row| row[..columns.len()].to_vec()).collect();

    let mut text =
        "Flash is the bytes of the tables, without their names and without the runtime. \
                    What several rules share is divided evenly."
            .to_owned();
    if has_values {
        text += " The alternatives of a rule lie over each other in RAM, so only the largest pays.";
    }
    if size.ram_bytes.is_none() {
        text += " The RAM of this algorithm grows with the input.";
    }
    let blocks = vec![Block::prose(&text), Block::Table(Table { columns, rows })];
    Entry::new(Anchor::Section("costs"), "Flash and RAM", blocks)
}

fn name(account: &Account) -> Phrase {
    match account {
        Account::Rule(rule, None) => link(rule),
        Account::Rule(rule, Some(label)) => {
            Phrase::link(Anchor::Label(rule.clone(), label.clone()), format!("{rule} -> {label}"))
        }
        Account::Other(words) => Phrase::prose(words),
    }
}
