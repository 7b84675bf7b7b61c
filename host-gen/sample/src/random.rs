//! Choices that are the same on every machine, and so never draw a `usize`.

use std::ops::RangeInclusive;

#[derive(Clone)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.u64(..bound as u64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<i128>) -> i128 {
        self.0.i128(range)
    }

    pub fn byte(&mut self) -> u8 {
        self.0.u8(..)
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.0.u32(..times) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of the items, if there are any.
    pub fn among<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth(self.below(count.max(1)))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.sort_by_cached_key(|_| self.0.u32(..));
    }
}
