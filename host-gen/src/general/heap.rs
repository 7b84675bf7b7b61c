//! An arena that grows.

use gramlet::general::Arena;

/// An arena on the heap, which grows up to [`Self::LIMIT`].
#[derive(Debug, Default)]
pub struct Heap(Vec<u32>);

impl Heap {
    /// The most bytes that it takes.
    pub const LIMIT: usize = 2 << 30;

    /// The fewest words that it adds at a time.
    const STEP: usize = 1024;
}

impl Arena for Heap {
    #[cold]
    fn grow(&mut self) -> bool {
        let room = Self::LIMIT / size_of::<u32>() - self.0.len();
        let more = (self.0.len() / 4 + Self::STEP).min(room);
        let grows = more > 0 && self.0.try_reserve(more).is_ok();
        if grows {
            self.0.resize(self.0.len() + more, 0);
        }
        grows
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
