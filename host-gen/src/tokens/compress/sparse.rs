//! Row displacement (Tarjan and Yao, "Storing a Sparse Table", 1979), with equal rows shared.

use super::numbers::OwnedNumbers;
use gramlet::tokens::format::Sparse;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The columns and values of a row, in order.
pub(super) type Entries = Vec<(u16, u32)>;

pub(super) struct OwnedSparse {
    origin: u32,
    bases: OwnedNumbers,
    checks: OwnedNumbers,
    values: OwnedNumbers,
    /// The entries that each row adds. Equal rows divide theirs.
    weights: Vec<f64>,
}

impl OwnedSparse {
    /// Gives each row the first base that fits, the fullest row first.
    pub fn new(rows: &[Entries]) -> Self {
        let mut copies = BTreeMap::new();
        rows.iter().for_each(|row| *copies.entry(row).or_insert(0.0) += 1.0);
        let mut distinct: Vec<_> = copies.keys().copied().collect();
        distinct.retain(|row| !row.is_empty());
        distinct.sort_by_key(|row| Reverse(row.len()));
        // With this origin any row can start at the first entry, and base zero stays free for
        // the empty rows.
        let origin = distinct.iter().map(|row| usize::from(row[0].0) + 1).max().unwrap_or(0);

        let (mut taken_bases, mut taken_places) = (Occupancy::default(), Occupancy::default());
        (0..origin).for_each(|place| taken_places.insert(place));
        let mut bases = BTreeMap::new();
        let mut entries = Vec::new();
        for row in distinct {
            let base = first_fit(row, &taken_bases, &taken_places);
            taken_bases.insert(base);
            bases.insert(row, base as u32);
            for &(column, value) in row {
                let place = base + usize::from(column);
                taken_places.insert(place);
                entries.resize(entries.len().max(place - origin + 1), (0, 0));
                entries[place - origin] = (u32::from(column) + 1, value);
            }
        }
        Self {
            origin: origin as u32,
            bases: OwnedNumbers::new(rows.iter().map(|row| bases.get(row).copied().unwrap_or(0))),
            checks: OwnedNumbers::new(entries.iter().map(|entry| entry.0)),
            values: OwnedNumbers::new(entries.iter().map(|entry| entry.1)),
            weights: rows.iter().map(|row| row.len() as f64 / copies[row]).collect(),
        }
    }

    pub fn borrow(&self) -> Sparse<'_> {
        Sparse {
            origin: self.origin,
            bases: self.bases.borrow(),
            checks: self.checks.borrow(),
            values: self.values.borrow(),
        }
    }

    pub fn size(&self) -> usize {
        self.bases.size() + self.checks.size() + self.values.size()
    }

    /// The bytes that each row takes, with its share of the gaps.
    pub fn row_sizes(&self) -> impl Iterator<Item = f64> {
        let base = self.bases.size() as f64 / self.weights.len() as f64;
        let entries = self.weights.iter().sum::<f64>().max(1.0);
        let entry = (self.checks.size() + self.values.size()) as f64 / entries;
        self.weights.iter().map(move |weight| base + weight * entry)
    }
}

/// The least base above zero at which a row collides with nothing. It tries 64 at a time.
fn first_fit(row: &Entries, taken_bases: &Occupancy, taken_places: &Occupancy) -> usize {
    let fit_from = |first: usize| {
        let free = row.iter().try_fold(!taken_bases.window(first), |free, &(column, _)| {
            Some(free & !taken_places.window(first + usize::from(column))).filter(|&it| it != 0)
        })?;
        Some(first + free.trailing_zeros() as usize)
    };
    (1..).step_by(64).find_map(fit_from).expect("all is free beyond the last entry")
}

/// A set of numbers that can be read 64 at a time, from any number on.
#[derive(Default)]
struct Occupancy(Vec<u64>);

impl Occupancy {
    fn insert(&mut self, number: usize) {
        self.0.resize(self.0.len().max(number / 64 + 1), 0);
        self.0[number / 64] |= 1 << (number % 64);
    }

    fn window(&self, first: usize) -> u64 {
        let word = |index| u128::from(self.0.get(index).copied().unwrap_or(0));
        ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u64
    }
}
