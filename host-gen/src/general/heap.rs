//! An arena that grows.

use gramlet::general::Arena;

/// An arena on the heap, which grows up to [`Self::LIMIT`].
#[derive(Debug, Default)]
pub struct Heap(Vec<u32>);

impl Heap {
    /// The most bytes that it takes.
    pub const LIMIT: usize = 2 << 30;

    /// The words that it adds at a time. The vector's capacity doubles, but pages that are never
    /// written cost nothing.
    const STEP: usize = 1024;
}

impl Arena for Heap {
    #[cold]
    fn grow(&mut self, words: usize) {
        let words = words.next_multiple_of(Self::STEP);
        if words <= Self::LIMIT / size_of::<u32>()
            && self.0.try_reserve(words - self.0.len()).is_ok()
        {
            self.0.resize(words, 0);
        }
    }
}

impl AsRef<[u32]> for Heap {
    #[inline]
    fn as_ref(&self) -> &[u32] {
        &self.0
    }
}

impl AsMut<[u32]> for Heap {
    #[inline]
    fn as_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}
