//! The parser's type, and what it tells the runtime about its grammar.

use super::section;
use super::types::{ALLOW, Emitted, identifiers};
use crate::compile::Compiled;
use crate::values::camel_case;
use gramlet::Tables;
use gramlet::step::Opcode;
use gramlet::tables::Program;

/// The variants of `Entry`, one for each entry rule.
pub fn entry_variants(compiled: &Compiled) -> Vec<String> {
    let mut variants: Vec<String> = Vec::new();
    for rule in &compiled.entry_names {
        let mut variant = camel_case(rule);
        while variants.contains(&variant) {
            variant.push('_');
        }
        variants.push(variant);
    }
    identifiers(variants.iter().map(String::as_str)).into_iter().map(|it| it.code).collect()
}

/// Writes `Parser`, `Error`, `Entry`, `TABLES` and `Definition`.
pub fn emit(
    compiled: &Compiled,
    tables: &Tables<'_>,
    name: &str,
    Emitted { message_type, methods, .. }: &Emitted,
    spare_ram: usize,
    is_folded: bool,
) -> String {
    let contents = tables.contents();
    let Program {
        home,
        recovery,
        earlier_mark,
        queue,
        queue_bytes,
        classes,
        stack,
        depth,
        crc,
        ends_at_lines,
        ignores_case,
        has_blanks,
        stuffing,
        ..
    } = contents.program;
    let [steps, entries, idle, expectations, nodes, ranges] = [
        contents.program.steps,
        contents.program.entries,
        contents.program.idle,
        contents.expectations,
        contents.shapes.nodes,
        contents.shapes.ranges,
    ]
    .map(|part| section(&compiled.blob, part));
    let labels_crc = contents.shapes.labels_crc;
    let memory = tables.memory_bytes();
    let spare_memory = memory.saturating_add(spare_ram);
    let file = format!("{name}.tables");
    let opcodes: String = compiled
        .opcodes
        .iter()
        .map(|it| format!("        gramlet::step::Opcode::{it:?},\n"))
        .collect();
    let crc_table = compiled.crc_divisor.map_or(String::new(), |(polynomial, is_reflected)| {
        format!(
            "    const CRC_TABLE: Option<&'static gramlet::tables::CrcTable> =
        Some(&gramlet::tables::CrcTable::new({polynomial:#010x}, {is_reflected}));\n"
        )
    });
    let rules = compiled.entry_names.iter().zip(entry_variants(compiled));
    let rules: String = rules
        .map(|(rule, variant)| format!("    /// The rule `{rule}`.\n    {variant},\n"))
        .collect();

    let stuffing =
        stuffing.map_or("None".to_owned(), |it| format!("Some(gramlet::blob::Stuffing::{it:?})"));
    let site = if is_folded { "folded::Site" } else { "()" };

    let parser = match compiled.script {
        Some(_) => format!(
            "/// Turns bytes into the values that `Actions` make. `Parser::new(actions)` makes one.
{ALLOW}pub type Parser<A> = gramlet::actions::Parser<Definition, {memory}, Values<A>>;"
        ),
        None if compiled.opcodes.contains(&Opcode::OpenStream) => format!(
            "/// Turns bytes into messages, and gives their streams to a `gramlet::stream::Sink`. `Parser::new(sink)` makes one.
{ALLOW}pub type Parser<S> = gramlet::stream::StreamingParser<Definition, {memory}, S>;"
        ),
        None => format!(
            "/// Turns bytes into messages. `Parser::new()` makes one.
{ALLOW}pub type Parser = gramlet::Parser<gramlet::tables::BuiltIn<Definition>, [u8; {memory}]>;

/// What `Parser::with_tables` makes.
{ALLOW}pub type LoadedParser<'t> = gramlet::Parser<gramlet::tables::Loaded<'t, Definition>, [u8; {spare_memory}]>;"
        ),
    };

    format!(
        r#"{parser}

/// A message that `Parser` refused.
{ALLOW}pub type Error = gramlet::Error<gramlet::tables::BuiltIn<Definition>>;

/// The grammar's blob. Firmware links only the parts of it that it uses.
{ALLOW}pub const TABLES: &[u8] = include_bytes!({file:?});

/// The rules that `Parser::enter` can pick.
{ALLOW}#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {{
{rules}}}

impl From<Entry> for usize {{
    fn from(entry: Entry) -> usize {{
        entry as usize
    }}
}}

/// The grammar, as the runtime sees it.
{ALLOW}#[derive(Debug)]
pub struct Definition;

{ALLOW}impl gramlet::tables::Definition for Definition {{
    type Message<'a> = {message_type};
    type Entry = Entry;
    type SpareMemory = [u8; {spare_memory}];
    type Site = {site};

    const TABLES: &'static [u8] = TABLES;
    const PROGRAM: gramlet::tables::Program<'static> = gramlet::tables::Program {{
        steps: {steps},
        home: {home},
        recovery: {recovery},
        entries: {entries},
        idle: {idle},
        earlier_mark: {earlier_mark},
        queue: {queue},
        queue_bytes: {queue_bytes},
        classes: {classes},
        stack: {stack},
        depth: {depth},
        crc: {crc:?},
        ends_at_lines: {ends_at_lines},
        ignores_case: {ignores_case},
        has_blanks: {has_blanks},
        stuffing: {stuffing},
    }};
    const OPCODES: gramlet::step::Opcodes = gramlet::step::Opcodes::of(&[
{opcodes}    ]);
{crc_table}    const EXPECTATIONS: &'static [u8] = {expectations};
    const SHAPES: gramlet::value::Shapes<'static> = gramlet::value::Shapes {{
        nodes: {nodes},
        ranges: {ranges},
        labels_crc: {labels_crc:#010x},
    }};
    const SPARE_MEMORY: Self::SpareMemory = [0; {spare_memory}];

    #[inline(always)]
    fn read<'a>(source: impl gramlet::value::Source<'a>) -> Option<Self::Message<'a>> {{
        read_message(source)
    }}
{methods}}}
"#
    )
}
