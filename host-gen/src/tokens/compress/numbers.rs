//! Arrays of numbers, each array about as narrow as its greatest number allows.

use gramlet::tokens::format::Numbers;

/// Whole bytes are read in half the instructions, which is worth this many more of them.
const PRICE_OF_BYTES: usize = 96;

pub(super) struct OwnedNumbers {
    width: u8,
    bytes: Vec<u8>,
}

impl OwnedNumbers {
    pub fn new(numbers: impl IntoIterator<Item = u32>) -> Self {
        let numbers: Vec<u32> = numbers.into_iter().collect();
        let width = match width(numbers.iter().copied().max().unwrap_or(0)) {
            least @ 1..8 if numbers.len() * (8 - least) <= 8 * PRICE_OF_BYTES => 8,
            least => least,
        };
        let mut bytes = vec![0; (numbers.len() * width).div_ceil(8)];
        for (index, number) in numbers.into_iter().enumerate() {
            let bit = index * width;
            let shifted = (u64::from(number) << (bit % 8)).to_le_bytes();
            bytes[bit / 8..].iter_mut().zip(shifted).for_each(|(byte, bits)| *byte |= bits);
        }
        // The runtime reads zeros beyond the end.
        let padding = if width == 8 { 0 } else { Numbers::PADDING };
        let last = bytes.iter().rposition(|&byte| byte != 0);
        bytes.resize(last.map_or(0, |last| last + 1 + padding), 0);
        Self { width: width as u8, bytes }
    }

    pub fn borrow(&self) -> Numbers<'_> {
        Numbers { width: self.width, bytes: &self.bytes }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

/// The bits that a number needs.
pub(super) fn width(number: u32) -> usize {
    (u32::BITS - number.leading_zeros()) as usize
}

#[cfg(test)]
mod tests {
    use super::{Numbers, OwnedNumbers};

    #[test]
    fn numbers_of_every_width_are_read_back() {
        for width in 0..=Numbers::WIDEST {
            let greatest = (1 << width) - 1;
            let numbers = [greatest, 0, greatest / 3, greatest].repeat(250);
            let owned = OwnedNumbers::new(numbers.clone());
            let read: Vec<_> = (0..1002).map(|index| owned.borrow().get(index)).collect();
            assert_eq!(read, [numbers, vec![0, 0]].concat());
            assert_eq!(owned.borrow().width, width);
        }
    }
}
