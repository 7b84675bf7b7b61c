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
        && let end @ 1.. = Address::from_le_bytes(memory::read(memory, slot))
        && let Some(register) = memory::chunk_mut(memory, slot + REGISTER)
    {
        let before = u32::from_le_bytes(*register);
        if let Some(table) = S::CRC_TABLE {
            *register = table.divide(before, bytes).to_le_bytes();
        } else if let Some(address) = end.checked_sub(OpenCrc::SIZE as Address)
            && let Some(window) = program.window(address.into())
        {
            let OpenCrc { polynomial, reflected, .. } = OpenCrc::read(window);
            *register = divide(before, polynomial, reflected != 0, bytes).to_le_bytes();
        }
    }
}

/// The fewest bytes that repay the making of a table.
const TABLE_PAYS: usize = 20;

/// The register after these bytes, for a program that has no table. A long run makes one.
#[inline(never)]
fn divide(register: u32, polynomial: u32, is_reflected: bool, bytes: &[u8]) -> u32 {
    if bytes.len() >= TABLE_PAYS {
        return CrcTable::new(polynomial, is_reflected).divide(register, bytes);
    }
    match is_reflected {
        true => by_nibbles(register, bytes, true, |it| pass_nibble(it, polynomial, true)),
        false => by_nibbles(register, bytes, false, |it| pass_nibble(it, polynomial, false)),
    }
}

/// What each nibble leaves in a CRC's register as it passes out.
#[derive(Debug)]
pub struct CrcTable {
    remainders: [u32; 16],
    is_reflected: bool,
}

impl CrcTable {
    /// The table for the operands of an [`OpenCrc`].
    #[inline(always)]
    pub const fn new(polynomial: u32, is_reflected: bool) -> Self {
        let (mut table, mut nibble) = (Self { remainders: [0; 16], is_reflected }, 0);
        while nibble < table.remainders.len() {
            let register = entering(nibble as u32, 4, is_reflected);
            table.remainders[nibble] = pass_nibble(register, polynomial, is_reflected);
            nibble += 1;
        }
        table
    }

    #[inline(always)]
    fn divide(&self, register: u32, bytes: &[u8]) -> u32 {
        let remainder = |nibble: u32| self.remainders[nibble as usize % 16];
        match self.is_reflected {
            true => by_nibbles(register, bytes, true, |it| it >> 4 ^ remainder(it)),
            false => by_nibbles(register, bytes, false, |it| it << 4 ^ remainder(it >> 28)),
        }
    }
}

#[inline(always)]
fn by_nibbles(
    mut register: u32,
    bytes: &[u8],
    is_reflected: bool,
    pass: impl Fn(u32) -> u32,
) -> u32 {
    for &byte in bytes {
        register = pass(pass(register ^ entering(byte.into(), 8, is_reflected)));
    }
    register
}

/// A value of so many bits, at the end of the register where bytes enter.
#[inline(always)]
const fn entering(value: u32, bits: u32, is_reflected: bool) -> u32 {
    if is_reflected { value } else { value << (u32::BITS - bits) }
}

#[inline(always)]
const fn pass_nibble(register: u32, polynomial: u32, is_reflected: bool) -> u32 {
    let register = pass_bit(pass_bit(register, polynomial, is_reflected), polynomial, is_reflected);
    pass_bit(pass_bit(register, polynomial, is_reflected), polynomial, is_reflected)
}

#[inline(always)]
const fn pass_bit(register: u32, polynomial: u32, is_reflected: bool) -> u32 {
    match is_reflected {
        true => register >> 1 ^ polynomial & (register & 1).wrapping_neg(),
        false => register << 1 ^ polynomial & (register >> 31).wrapping_neg(),
    }
}
