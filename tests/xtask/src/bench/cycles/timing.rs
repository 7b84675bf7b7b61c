//! The instruction timings of Arm's Technical Reference Manuals, for memory with no wait states.
//! Where a manual gives a range, this takes the middle. `docs/benchmark.md` lists the assumptions.

use super::instruction::{Instruction, Kind, PC};
use gramlet_measure::Core;

/// The cycles to refill the pipeline after a branch: always on a Cortex-M0, and 1 to 3 on an M3.
const REFILL: u64 = 2;

/// The cycles of instructions that ran in this order, if every access is aligned.
pub fn total<'a>(core: Core, trace: impl Iterator<Item = &'a Instruction>) -> u64 {
    let (mut cycles, mut previous) = (0, None::<&Instruction>);
    for instruction in trace {
        let has_branched = previous.is_some_and(|it| it.address + it.size != instruction.address);
        cycles += if has_branched { REFILL } else { 0 };
        cycles += match core {
            Core::M0 => on_m0(instruction),
            Core::M3 => on_m3(instruction, previous.filter(|_| !has_branched)),
            Core::Rv32 => unreachable!("the benchmark runs only on a Cortex-M"),
        };
        previous = Some(instruction);
    }
    cycles
}

/// What a Cortex-M3 adds for splitting an access into aligned ones.
pub fn unaligned_penalty(width: u32, address: u32) -> u64 {
    match (width, address % width) {
        (_, 0) => 0,
        (4, 1 | 3) => 2,
        _ => 1,
    }
}

fn on_m0(instruction: &Instruction) -> u64 {
    match instruction.kind {
        Kind::Load | Kind::Store | Kind::DirectCall => 2,
        Kind::Multiple(words) => 1 + words,
        _ => 1,
    }
}

/// `previous` is the instruction just ahead in the pipeline.
fn on_m3(instruction: &Instruction, previous: Option<&Instruction>) -> u64 {
    let follows = |kind| previous.is_some_and(|previous| previous.kind == kind);
    let awaits_address = instruction.access.zip(previous).is_some_and(|(access, previous)| {
        previous.written.iter().any(|&register| access.depends_on(register))
    });
    let is_pipelined = follows(Kind::Load) && !awaits_address;
    let stall = u64::from(follows(Kind::Simple) && awaits_address);
    let has_index = instruction.access.is_some_and(|access| access.index.is_some());
    match instruction.kind {
        // With the refill, these two take the manual's 5 and 6 cycles.
        Kind::Load if instruction.written.contains(&PC) => 3,
        Kind::TableBranch => 4,
        Kind::Load | Kind::Store if is_pipelined => 1,
        Kind::Store if !has_index => 1 + stall,
        Kind::Load | Kind::Store => 2 + stall,
        Kind::Multiple(words) => 1 + words,
        Kind::MultiplyAccumulate => 2,
        Kind::LongMultiply => 4,
        Kind::LongMultiplyAccumulate => 6,
        Kind::Divide => 7,
        Kind::IfThen if previous.is_some_and(|previous| previous.size == 2) => 0,
        Kind::IfThen | Kind::DirectCall | Kind::Simple => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::super::instruction::Decoder;
    use super::*;

    const LDR_R0_R1: u16 = 0x6808;
    const LDR_R1_R2: u16 = 0x6811;
    const STR_R0_R3_20: u16 = 0x6158;
    const STR_R1_R3_R2: u16 = 0x5099;
    const ADDS_R1_1: u16 = 0x3101;
    const PUSH_R4_R5_LR: u16 = 0xb530;
    const LDM_R0_R1_R2_R3: u16 = 0xc80e;
    const BEQ_OVER_NEXT: u16 = 0xd000;
    const IT_EQ: u16 = 0xbf08;

    /// The cycles on an M3 and on an M0, of the instructions of `code` at the indices in `path`.
    fn cycles_along(code: &[u16], path: impl IntoIterator<Item = usize>) -> [u64; 2] {
        let bytes = Vec::from_iter(code.iter().flat_map(|half| half.to_le_bytes()));
        let decoder = Decoder::new().unwrap();
        let decode = |index| decoder.decode(&bytes, 2 * index as u64).unwrap();
        let trace = Vec::from_iter(path.into_iter().map(decode));
        [Core::M3, Core::M0].map(|core| total(core, trace.iter()))
    }

    fn cycles(code: &[u16]) -> [u64; 2] {
        cycles_along(code, 0..code.len())
    }

    #[test]
    fn an_m3_pipelines_an_access_after_a_load() {
        assert_eq!(cycles(&[LDR_R0_R1, LDR_R1_R2]), [3, 4]);
        assert_eq!(cycles(&[LDR_R0_R1, STR_R0_R3_20]), [3, 4]);
        assert_eq!(cycles(&[LDR_R0_R1, STR_R1_R3_R2]), [3, 4]);
        assert_eq!(cycles(&[STR_R1_R3_R2, LDR_R0_R1]), [4, 4]);
    }

    #[test]
    fn an_m3_waits_for_an_address() {
        assert_eq!(cycles(&[LDR_R1_R2, LDR_R0_R1]), [4, 4]);
        assert_eq!(cycles(&[ADDS_R1_1, LDR_R0_R1]), [4, 3]);
        assert_eq!(cycles(&[ADDS_R1_1, LDR_R1_R2]), [3, 3]);
    }

    #[test]
    fn a_list_takes_a_cycle_for_each_register() {
        assert_eq!(cycles(&[PUSH_R4_R5_LR]), [4, 4]);
        assert_eq!(cycles(&[LDM_R0_R1_R2_R3]), [4, 4]);
    }

    #[test]
    fn only_a_taken_branch_refills_the_pipeline() {
        let code = [BEQ_OVER_NEXT, ADDS_R1_1, ADDS_R1_1];
        assert_eq!(cycles_along(&code, [0, 1]), [2, 2]);
        assert_eq!(cycles_along(&code, [0, 2]), [4, 4]);
    }

    #[test]
    fn an_m3_folds_if_then_onto_a_narrow_instruction() {
        assert_eq!(cycles(&[ADDS_R1_1, IT_EQ])[0], 1);
    }

    #[test]
    fn an_unaligned_access_pays_for_each_further_piece() {
        assert_eq!([0, 1, 2, 3].map(|address| unaligned_penalty(4, address)), [0, 2, 1, 2]);
        assert_eq!([0, 1, 2, 3].map(|address| unaligned_penalty(2, address)), [0, 1, 0, 1]);
    }
}
