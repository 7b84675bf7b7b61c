//! Writes the section that says what each step [expects](gramlet::expected).

use crate::grammar::ErrorCode;
use crate::lower::{Expected, Instruction};
use gramlet::expected::{Code, DESCRIPTION_END, Site};
use gramlet::step::Address;
use std::collections::BTreeMap;

/// The section for these instructions, which are in order of address.
pub fn encode(instructions: &[(Address, &Instruction)], codes: &[ErrorCode]) -> Vec<u8> {
    let codes =
        codes.iter().flat_map(|it| Code { number: it.number, text: &it.text }.to_bytes(it.cause));
    let (mut sites, mut lists) = (Vec::new(), Vec::from_iter(codes));
    let mut starts = BTreeMap::new();
    let mut in_force: [Option<&Expected>; 2] = [None; 2];
    for &(address, instruction) in instructions {
        for (is_for_values, expected) in [(false, &instruction.syntax), (true, &instruction.value)]
        {
            let Some(expected) = expected.as_deref() else { continue };
            if in_force[usize::from(is_for_values)].replace(expected) == Some(expected) {
                continue;
            }
            let list = *starts.entry(&expected.descriptions).or_insert_with(|| {
                let start = lists.len() as u32;
                for description in &expected.descriptions {
                    lists.extend(description.replace(char::from(DESCRIPTION_END), " ").bytes());
                    lists.push(DESCRIPTION_END);
                }
                lists.push(DESCRIPTION_END);
                start
            });
            let Expected { needs_space, context, .. } = *expected;
            sites.push(Site { address, is_for_values, needs_space, context, list });
        }
    }
    let count = (sites.len() as u16).to_le_bytes();
    count.into_iter().chain(sites.into_iter().flat_map(Site::to_bytes)).chain(lists).collect()
}
