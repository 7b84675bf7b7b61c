//! Checksums, as their definitions have them.

/// Those of at most 16 bits that random grammars use.
#[derive(Clone, Copy)]
pub enum Checksum {
    Xor8,
    Sum8,
    Fletcher8,
    /// A CRC that is reflected.
    Modbus,
    /// One that is not.
    Xmodem,
}

impl Checksum {
    pub const ALL: [Self; 5] =
        [Self::Xor8, Self::Sum8, Self::Fletcher8, Self::Modbus, Self::Xmodem];

    pub fn written(self) -> &'static str {
        ["xor8", "sum8", "fletcher8", "crc16_modbus", "crc16_xmodem"][self as usize]
    }

    pub fn of(self, bytes: &[u8]) -> u16 {
        let sum = |bytes: &[u8]| bytes.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte));
        match self {
            Self::Xor8 => bytes.iter().fold(0, |sum, byte| sum ^ byte).into(),
            Self::Sum8 => sum(bytes).into(),
            Self::Fletcher8 => {
                let sums: Vec<_> = (1..=bytes.len()).map(|length| sum(&bytes[..length])).collect();
                u16::from_le_bytes([sum(bytes), sum(&sums)])
            }
            Self::Modbus => {
                remainder(0x8005, 0xffff, bytes.iter().map(|it| it.reverse_bits())).reverse_bits()
            }
            Self::Xmodem => remainder(0x1021, 0, bytes.iter().copied()),
        }
    }
}

/// Long division of polynomials.
fn remainder(divisor: u16, initial: u16, bytes: impl Iterator<Item = u8>) -> u16 {
    let step = |rest: u16, _| rest << 1 ^ if rest >> 15 == 1 { divisor } else { 0 };
    bytes.fold(initial, |rest, byte| (0..8).fold(rest ^ u16::from(byte) << 8, step))
}
