//! `gramlet check`

use crate::failure::Failure;
use crate::load::Source;
use crate::output::{check_output, show, write_json};
use crate::{Status, compatible};
use gramlet_gen::compile::Statistics;
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use gramlet_gen::grammar::{Algorithm, Grammar};
use gramlet_gen::source::Input;
use gramlet_gen::{inspect, lr, warnings};
use std::io::{self, Write};
use std::path::PathBuf;

/// Report a grammar's conflicts, warnings and costs
#[derive(clap::Args)]
#[command(after_help = "\
Example: gramlet check console.gram
         gramlet check --compatible old.gram new.gram")]
pub struct Check {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Say instead whether firmware that was built with this grammar or blob would take GRAMMAR
    #[arg(long, value_name = "OLD", conflicts_with = "tokens")]
    compatible: Option<PathBuf>,
    /// The spare RAM that the firmware was built with
    #[arg(long, value_name = "BYTES", default_value_t = 0, requires = "compatible")]
    spare_ram: u16,
}

impl Check {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        if let Some(old) = &self.compatible {
            let files = [&Source::new(old), &self.source];
            return compatible::check(files, self.spare_ram, self.json, sources);
        }
        let (grammar, input) = self.source.grammar(sources)?;
        let outcome = inspect::size(&grammar, input);
        let of_tables = outcome.as_ref().map_or(&[][..], |size| &size.warnings);
        let warnings = warnings::gather(&grammar, of_tables);
        let report = match &outcome {
            Ok(size) => Some(Report {
                difference: difference(&grammar),
                table_bytes: Some(size.table_bytes),
                ram_bytes: size.ram_bytes,
                most_steps: size.most_steps,
                ..Report::new(&size.statistics)
            }),
            Err(rejected) => rejected.statistics.as_ref().map(Report::new),
        };
        // After a refusal they would stand between the user and the errors.
        if outcome.is_ok() && !self.json {
            show(sources, &warnings);
        }
        if let Some(mut report) = report {
            report.warnings = warnings.iter().map(|it| Warning::new(it, sources)).collect();
            let output = io::stdout().lock();
            check_output(if self.json {
                write_json(output, &report)
            } else {
                report.write_text(output, input)
            })?;
        }
        outcome?;
        Ok(Status::Fine)
    }
}

/// How the grammar's algorithm departs from canonical LR(1), if it does.
pub fn difference(grammar: &Grammar) -> Option<String> {
    let algorithm = grammar.algorithm;
    if !matches!(algorithm, Algorithm::Lalr | Algorithm::Pgm) {
        return None;
    }
    match lr::Parser::plain(grammar).and_then(|parser| parser.difference()) {
        Ok(difference) => difference.map(|it| it.to_string()),
        Err(error) => {
            Some(format!("{algorithm} cannot be compared with ielr: {}", error.message()))
        }
    }
}

/// A grammar that is refused has no tables, and so no costs.
#[derive(serde::Serialize)]
struct Report {
    algorithm: &'static str,
    states: usize,
    shift_reduce: usize,
    reduce_reduce: usize,
    table_bytes: Option<usize>,
    ram_bytes: Option<usize>,
    most_steps: Option<u64>,
    difference: Option<String>,
    warnings: Vec<Warning>,
}

#[derive(serde::Serialize)]
struct Warning {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<String>,
}

impl Warning {
    fn new(warning: &Diagnostic, sources: &Sources) -> Self {
        let (line, column) = warning.span().map(|span| sources.position(span)).unzip();
        Self {
            message: warning.message().to_owned(),
            file: warning.span().map(|span| sources.path(span.file).display().to_string()),
            line,
            column,
            help: warning.fix().map(str::to_owned),
        }
    }
}

impl Report {
    fn new(statistics: &Statistics) -> Self {
        Self {
            algorithm: statistics.algorithm,
            states: statistics.states,
            shift_reduce: statistics.shift_reduce,
            reduce_reduce: statistics.reduce_reduce,
            table_bytes: None,
            ram_bytes: None,
            most_steps: None,
            difference: None,
            warnings: Vec::new(),
        }
    }

    fn write_text(&self, mut output: impl Write, input: Input) -> io::Result<()> {
        writeln!(output, "algorithm  {}", self.algorithm)?;
        writeln!(output, "states     {}", self.states)?;
        writeln!(
            output,
            "conflicts  {} shift/reduce, {} reduce/reduce",
            self.shift_reduce, self.reduce_reduce
        )?;
        if let Some(tables) = self.table_bytes {
            writeln!(output, "tables     {tables} bytes")?;
        }
        if let Some(ram) = self.ram_bytes {
            writeln!(output, "RAM        {ram} bytes")?;
        }
        if let Some(steps) = self.most_steps {
            writeln!(output, "steps      at most {steps} for a byte")?;
        } else if input == Input::Bytes && self.table_bytes.is_some() {
            writeln!(output, "steps      no bound, as a count can repeat what takes no input")?;
        }
        if let Some(difference) = &self.difference {
            writeln!(output, "warning    {difference}")?;
        }
        Ok(())
    }
}
