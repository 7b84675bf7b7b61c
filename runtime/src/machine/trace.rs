//! Logs each step of the machine through defmt.

use super::{Flow, Machine, Symbol};
use crate::step::Opcode;
use crate::tables::{Memory, ProgramSource};

impl<S: ProgramSource, M: Memory> Machine<'_, S, M> {
    /// As [`step`](Self::step), and logs it.
    pub fn traced_step(self, symbol: Symbol) -> Flow {
        let (offset, state) = (self.core.registers.offset(), self.core.registers.state);
        let first = self.program().window(state.0).map(|window| window[0]);
        let step = match first.map(Opcode::decode) {
            Some(Some(opcode)) => Kind::Begin(opcode),
            Some(None) => Kind::Literal,
            None => Kind::Resume,
        };
        let (address, flow) = (state.address(), self.step(symbol));
        match u8::try_from(symbol) {
            Ok(byte) => defmt::trace!(
                "offset {=u64}, {=[u8; 1]:a}: step {=u16}, {} -> {}",
                offset,
                [byte],
                address,
                step,
                flow
            ),
            Err(_) => {
                defmt::trace!(
                    "offset {=u64}, end: step {=u16}, {} -> {}",
                    offset,
                    address,
                    step,
                    flow
                );
            }
        }
        flow
    }
}

#[derive(defmt::Format)]
enum Kind {
    Literal,
    Begin(Opcode),
    /// The step goes on from an earlier byte.
    Resume,
}
