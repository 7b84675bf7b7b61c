//! Packs a program and the description of its values into a [blob](gramlet::blob).

mod expectations;
mod layout;

use crate::diagnostic::{Diagnostic, Span};
use crate::lower::{Graph, Lowered};
use crate::values::OwnedShapes;
use gramlet::blob::{CRC, Contents, FRAME_STATE_SIZE, Input, MAGIC, Stuffing, VERSION};
use gramlet::serde::Serialize;
use gramlet::step::{Address, Opcode, SAVED_MARK_SIZE, Slot, Step};
use gramlet::tables::Program;
pub use layout::node_sizes;

/// A blob, with what generated code and reports need to know of it.
#[derive(Clone, Debug)]
pub struct Packed {
    /// The blob.
    pub blob: Vec<u8>,
    /// Its size without the names of values and the descriptions of tokens.
    pub table_bytes: usize,
    /// The memory that it needs.
    pub memory_bytes: usize,
    /// The steps that it uses.
    pub opcodes: Vec<Opcode>,
    /// The polynomial of its CRCs, and whether they are reflected, if all agree.
    pub crc_divisor: Option<(u32, bool)>,
}

/// Whether addresses reach all of a program.
pub fn fits(graph: &Graph) -> bool {
    layout::lay_out(graph).is_ok()
}

/// Makes the blob. `span` is the place to blame if the grammar is too large for one.
pub fn pack(lowered: &Lowered, shapes: &OwnedShapes, span: Span) -> Result<Packed, Diagnostic> {
    let too_large = |what: &str, bytes: usize| {
        Diagnostic::at(
            span,
            format!("the grammar needs {bytes} bytes of {what}, and the limit is {}", Slot::MAX),
        )
    };
    let graph = &lowered.graph;
    let layout = layout::lay_out(graph).map_err(|bytes| too_large("steps", bytes))?;
    let crosses_lines =
        [Opcode::Newline, Opcode::SaveMark].iter().any(|it| layout.opcodes.contains(it));
    let queue = lowered.value_bytes + if crosses_lines { SAVED_MARK_SIZE } else { 0 };
    let frame_bytes = if lowered.stuffing.is_some() { FRAME_STATE_SIZE } else { 0 };
    let memory_bytes = queue + lowered.queue_bytes + frame_bytes;
    let memory_bytes =
        Slot::try_from(memory_bytes).map_err(|_| too_large("memory", memory_bytes))?;

    let list = |addresses: &[Address]| {
        addresses.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>()
    };
    let entries: Vec<_> = graph.entries.iter().map(|&entry| layout.addresses[entry]).collect();
    let contents = Contents {
        program: Program {
            steps: &layout.bytes,
            home: graph.home.map_or(entries[0], |home| layout.addresses[home]),
            recovery: graph.recovery.map_or(entries[0], |recovery| layout.addresses[recovery]),
            entries: &list(&entries),
            idle: &list(&layout.idle),
            earlier_mark: lowered.value_bytes as Slot,
            queue: queue as Slot,
            classes: layout.step_bytes as Address,
            stack: lowered.stack,
            depth: lowered.depth,
            crc: lowered.crc,
            ends_at_lines: lowered.ends_at_lines,
            queue_bytes: lowered.queue_bytes as u8,
            ignores_case: lowered.literals.ignores_case,
            has_blanks: lowered.literals.has_blanks,
            stuffing: lowered.stuffing,
        },
        step_bytes: layout.step_bytes as u16,
        memory_bytes,
        shapes: shapes.as_shapes(),
        labels: &shapes.labels,
        expectations: &expectations::encode(&layout.instructions, &lowered.codes),
    };
    let blob = encode(&contents);
    if gramlet::Tables::load(&blob).is_err() {
        return Err(Diagnostic::at(span, "the parser cannot be shown to get past every byte")
            .help("have fewer `ahead`s, or fewer empty rules that nest, before one token"));
    }
    Ok(Packed {
        blob,
        table_bytes: encode(&Contents { labels: &[], expectations: &[], ..contents }).len(),
        memory_bytes: memory_bytes.into(),
        crc_divisor: crc_divisor(&layout),
        opcodes: layout.opcodes.into_iter().collect(),
    })
}

fn crc_divisor(layout: &layout::Layout<'_>) -> Option<(u32, bool)> {
    let mut divisors = layout.instructions.iter().filter_map(|(_, it)| match it.step? {
        Step::OpenCrc(open) => Some((open.polynomial, open.reflected != 0)),
        _ => None,
    });
    divisors.next().filter(|&first| divisors.all(|other| other == first))
}

/// The blob that holds these contents.
pub fn encode(contents: &Contents<'_>) -> Vec<u8> {
    seal(Input::Bytes, contents, contents.program.stuffing)
}

/// Puts the contents for any kind of input into a blob's envelope.
pub fn seal(input: Input, contents: &impl Serialize, stuffing: Option<Stuffing>) -> Vec<u8> {
    let head = [&MAGIC[..], &[VERSION, input as u8]].concat();
    let mut blob = postcard::to_extend(contents, head).expect("a vector takes any number of bytes");
    blob.push(stuffing.map_or(0, |stuffing| stuffing as u8));
    blob.extend(CRC.checksum(&blob).to_le_bytes());
    blob
}
