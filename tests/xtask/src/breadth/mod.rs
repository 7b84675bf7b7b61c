//! Runs `gramlet measure` on thirteen grammars, for each processor, form, method and length of chunks.
//! `docs/breadth.md` describes the method.

mod figures;
mod inputs;
mod large;
mod report;
mod subject;

use crate::bench::{Form, Recorded};
use crate::gramlet::{self, Measurement};
use crate::page::replace_table;
use anyhow::{Result, ensure};
use clap::ValueEnum;
use figures::{Figures, Method, RECORD, Row};
use gramlet_measure::Core;
use std::path::Path;
pub use subject::{Files, Subject};

const CHUNK_LENGTHS: [usize; 4] = [1, 8, 64, 1024];

#[derive(clap::Args)]
pub struct Options {
    /// The grammars to measure [default: all]
    #[arg(long, value_delimiter = ',')]
    grammar: Vec<Subject>,
    /// The processors
    #[arg(long, value_delimiter = ',', default_value = "m3,m0,rv32")]
    core: Vec<Core>,
    /// Measure only this form [default: both]
    #[arg(long)]
    form: Option<Form>,
    /// The parser's methods to call
    #[arg(long, value_delimiter = ',', default_value = "push,feed_with,feed,tokens")]
    method: Vec<Method>,
    /// Fail if a figure is over 3% above its record
    #[arg(long, conflicts_with = "record")]
    check: bool,
    /// Record these figures beside the others, and write docs/breadth.md
    #[arg(long)]
    record: bool,
}

impl Options {
    /// Those of `gramlet measure`, unless no method of a parser of bytes is wanted.
    fn arguments_for_bytes(&self) -> Option<Vec<String>> {
        let methods = self.method.iter().filter(|&&method| method != Method::Tokens);
        let mut arguments = Vec::from_iter(methods.map(|&it| format!("--method={}", name(it))));
        if arguments.is_empty() {
            return None;
        }
        arguments.extend(self.form.map(|form| format!("--form={}", name(form))));
        arguments.extend(CHUNK_LENGTHS.map(|length| format!("--chunk={length}")));
        Some(arguments)
    }
}

pub fn run(options: &Options) -> Result<()> {
    let gramlet = gramlet::unoptimised()?;
    let subjects =
        if options.grammar.is_empty() { Subject::value_variants() } else { &options.grammar };
    let mut rows = Vec::new();
    for &grammar in subjects {
        let files = grammar.files(&gramlet)?;
        let takes_tokens = grammar.can_take_tokens()
            && options.method.contains(&Method::Tokens)
            && options.form != Some(Form::Folded);
        let words = takes_tokens.then(|| files.as_tokens(&gramlet)).transpose()?;
        for &core in &options.core {
            eprintln!("{} on {}", name(grammar), core.title());
            let measure = |files, arguments| measure(&gramlet, grammar, files, core, arguments);
            let mut measured = Vec::new();
            if let Some(arguments) = options.arguments_for_bytes() {
                measured.extend(measure(&files, arguments)?);
            }
            if let Some(words) = &words {
                for mut row in measure(words, vec!["--tokens".into()])? {
                    row.figures.method = Method::Tokens;
                    measured.push(row);
                }
            }
            // The whole takes long, so a run that is stopped keeps what it has.
            match options.record {
                true => rows = record(measured)?,
                false => rows.extend(measured),
            }
        }
    }
    rows.sort_by_key(Row::rank);
    for (subject, table) in report::tables(&rows) {
        println!("{subject}\n\n{table}\n");
    }
    if options.check { RECORD.check(&rows) } else { Ok(()) }
}

/// The command itself holds each image's counts to the host's, and fails on any error in the input.
fn measure(
    gramlet: &Path,
    grammar: Subject,
    files: &Files,
    core: Core,
    arguments: Vec<String>,
) -> Result<Vec<Row>> {
    let call = gramlet::measure(gramlet, &files.grammar, &files.input, core, &arguments)?;
    let Measurement::<Figures> { length, messages, rows } = gramlet::answer(&call)?;
    let (input, written) = (files.input.display(), files.messages);
    ensure!(messages == written, "{input} has {written} messages, not {messages}");
    Ok(rows.into_iter().map(|figures| Row { grammar, core, length, figures }).collect())
}

/// Gives all that is then recorded.
fn record(rows: Vec<Row>) -> Result<Vec<Row>> {
    let recorded = RECORD.update(rows, true)?;
    for (subject, table) in report::tables(&recorded) {
        replace_table("docs/breadth.md", subject, &table)?;
    }
    Ok(recorded)
}

/// As an option spells it.
pub fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().to_owned()
}
