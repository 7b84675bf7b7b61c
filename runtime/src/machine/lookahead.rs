//! Peeks at bytes where they lie in the chunk, so that none has to be held back.

use super::END_OF_INPUT;
use crate::step::*;
use crate::tables::ProgramSource;

/// Runs the tests from the `Peek` at an address up to a `Rewind`, on the bytes after the current one.
/// Gives the address after that, unless those bytes run out first.
#[inline(never)]
pub fn look_ahead<S: ProgramSource>(source: &S, mut address: u32, later: &[u8]) -> Option<u32> {
    let (program, mut later, mut symbol) = (source.program(), later.iter(), END_OF_INPUT);
    loop {
        let window = program.window(address)?;
        let (range, otherwise) = (Range::read(window), Range::read(window).otherwise);
        let target = match window[0] {
            Rewind::BYTE => return Some(address + Rewind::SIZE as u32),
            Peek::BYTE => {
                (symbol, address) = ((*later.next()?).into(), address + Peek::SIZE as u32);
                continue;
            }
            Range::BYTE | Member::BYTE if range.form == 0 => {
                let holds = match window[0] {
                    Range::BYTE => range.has(symbol),
                    _ => program.set_has(Member::read(window).set, symbol),
                };
                if holds {
                    address += Range::SIZE as u32;
                    continue;
                }
                otherwise
            }
            InnerRow::BYTE => program.row_target(address, window, symbol),
            Jump::BYTE | AtEnd::BYTE => otherwise,
            _ => return None,
        };
        address = Some(target).filter(|&it| it > PASS_BLANK)?.into();
    }
}
