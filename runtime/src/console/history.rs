//! Earlier lines, as many as fit.

/// The lines, newest first, each ended by a NUL. The oldest may be cut short.
pub struct History<const N: usize>([u8; N]);

impl<const N: usize> History<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// Remembers a line, unless it is blank, too long, or the same as the last.
    pub fn add(&mut self, line: &[u8]) {
        let is_repeated = self.get(0).is_some_and(|last| last.iter().eq(line));
        if line.len() < N && !is_repeated && line.iter().any(|&byte| byte != b' ') {
            for &byte in [0].iter().chain(line.iter().rev()) {
                self.0.iter_mut().fold(byte, |byte, place| core::mem::replace(place, byte));
            }
        }
    }

    /// The line that came this many before the last.
    #[inline(never)]
    pub fn get(&self, age: u8) -> Option<&[u8]> {
        // At opt-level z, the iterators that split a slice leave a panic.
        let (mut line, mut rest): (&[u8], &[u8]) = (&[], &self.0);
        for _ in 0..=age {
            let end = rest.iter().position(|&byte| byte == 0)?;
            (line, rest) = (rest.get(..end)?, rest.get(end + 1..)?);
        }
        Some(line).filter(|line| !line.is_empty())
    }
}
