//! The running CRC.
//!
//! It lives in the parser's memory, so only a program that has one pays for it. That place holds
//! the address after the [`OpenCrc`] that started it, or zero while none runs, and then its register.

use crate::memory;
use crate::step::{Address, CloseCrc, Opcode, OpenCrc};
use crate::tables::{Program, ProgramSource};

const REGISTER: usize = size_of::<Address>();

/// Starts a CRC, with the step at an address.
#[inline(always)]
pub fn open(step: OpenCrc, address: Address, program: Program<'_>, memory: &mut [u8]) {
    if let Some(slot) = program.crc.map(usize::from) {
        memory::write(memory, slot, address.wrapping_add(OpenCrc::SIZE as Address).to_le_bytes());
        memory::write(memory, slot + REGISTER, step.initial.to_le_bytes());
    }
}

/// Writes the CRC of the bytes so far. It runs on, as the token that ends it may yet lose.
#[inline(always)]
pub fn close(step: CloseCrc, program: Program<'_>, memory: &mut [u8]) {
    if let Some(slot) = program.crc.map(usize::from) {
        let register = u32::from_le_bytes(memory::read(memory, slot + REGISTER));
        let value = register.wrapping_shr(step.shift.into()) ^ step.flip;
        memory::write(memory, step.slot.into(), value.to_le_bytes());
    }
}

/// Gives bytes to the CRC, if one runs.
#[inline(always)]
pub fn add<S: ProgramSource>(source: &S, memory: &mut [u8], bytes: &[u8]) {
    if !S::OPCODES.has(Opcode::OpenCrc) {
        return;
    }
    let program = source.program();
    if let Some(slot) = program.crc.map(usize::from)
        && let end = Address::from_le_bytes(memory::read(memory, slot))
        && let Some(address) = end.checked_sub(OpenCrc::SIZE as Address)
        && let Some(window) = program.window(address.into())
        && let Some(register) = memory::chunk_mut(memory, slot + REGISTER)
    {
        let OpenCrc { polynomial, reflected, .. } = OpenCrc::read(window);
        *register =
            divide(u32::from_le_bytes(*register), polynomial, reflected != 0, bytes).to_le_bytes();
    }
}

/// The fewest bytes that repay the making of a table.
const TABLE_PAYS: usize = 20;

/// The register after these bytes.
#[inline(never)]
fn divide(register: u32, polynomial: u32, is_reflected: bool, bytes: &[u8]) -> u32 {
    match is_reflected {
        true => Divisor::<true>(polynomial).divide(register, bytes),
        false => Divisor::<false>(polynomial).divide(register, bytes),
    }
}

/// A polynomial. Bytes enter the register at its low end if that is reflected, or else at its high end.
#[derive(Clone, Copy)]
struct Divisor<const IS_REFLECTED: bool>(u32);

impl<const IS_REFLECTED: bool> Divisor<IS_REFLECTED> {
    /// A stored table would cost every CRC flash, so only a long run makes one, on the call stack.
    #[inline(always)]
    fn divide(self, register: u32, bytes: &[u8]) -> u32 {
        if bytes.len() < TABLE_PAYS {
            return Self::by_nibbles(register, bytes, |register| self.pass_nibble(register));
        }
        let table: [u32; 16] =
            core::array::from_fn(|nibble| self.pass_nibble(Self::entering(nibble as u32, 4)));
        Self::by_nibbles(register, bytes, |register| match IS_REFLECTED {
            true => register >> 4 ^ table[register as usize % 16],
            false => register << 4 ^ table[(register >> 28) as usize],
        })
    }

    #[inline(always)]
    fn by_nibbles(mut register: u32, bytes: &[u8], pass_nibble: impl Fn(u32) -> u32) -> u32 {
        for &byte in bytes {
            register = pass_nibble(pass_nibble(register ^ Self::entering(byte.into(), 8)));
        }
        register
    }

    /// A value of so many bits, at the end where bytes enter.
    #[inline(always)]
    fn entering(value: u32, bits: u32) -> u32 {
        if IS_REFLECTED { value } else { value << (u32::BITS - bits) }
    }

    #[inline(always)]
    fn pass_nibble(self, register: u32) -> u32 {
        self.pass_bit(self.pass_bit(self.pass_bit(self.pass_bit(register))))
    }

    #[inline(always)]
    fn pass_bit(self, register: u32) -> u32 {
        match IS_REFLECTED {
            true => register >> 1 ^ self.0 & (register & 1).wrapping_neg(),
            false => register << 1 ^ self.0 & (register >> 31).wrapping_neg(),
        }
    }
}
