//! `gramlet sample`

use crate::Status;
use crate::failure::Failure;
use crate::load::Source;
use crate::output::{check_output, show, write_json};
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use gramlet_gen::grammar::Grammar;
use gramlet_gen::source::Input;
use gramlet_sample::{Arrangement, Options, Sampler, Subject, is_document};
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Write messages that cover a grammar, or near misses, to test firmware with
#[derive(clap::Args)]
#[command(after_help = "Example: gramlet sample console.gram -n 1000 | gramlet run console.gram")]
pub struct Sample {
    #[command(flatten)]
    source: Source,
    /// Write N messages, and not just as many as cover the grammar
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<usize>,
    /// The same seed gives the same messages
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write near misses, each of which gives one error
    #[arg(long)]
    invalid: bool,
    /// Write messages of this entry rule, as if `messages` named it first
    #[arg(long, value_name = "RULE")]
    entry: Option<String>,
    /// Write each message to a file of its own in this folder, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Print a line for each message, with its bytes, its entry rule and what is wrong with it
    #[arg(long)]
    json: bool,
}

/// A line of `--json`.
#[derive(serde::Serialize)]
struct Line<'a> {
    entry: &'a str,
    hex: String,
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dropped: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ambiguous: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong: Option<Wrong<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

#[derive(serde::Serialize)]
struct Wrong<'a> {
    flaw: &'a str,
    description: &'a str,
    error: &'a str,
}

impl Sample {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let (mut grammar, input) = self.source.grammar(sources)?;
        self.entry.iter().try_for_each(|name| self.source.put_first(&mut grammar, name))?;
        let subject =
            Subject::new(&grammar, if self.source.tokens { Input::Tokens } else { input })?;
        let apart = self.json || self.output.is_some();
        let count = self.count_for(&grammar, apart)?;
        self.output.as_deref().map(make_empty).transpose()?;
        let arrangement = match (apart, &self.entry) {
            (false, _) => Arrangement::Stream,
            (true, Some(_)) => Arrangement::Apart,
            (true, None) => Arrangement::EachEntry,
        };
        let options = Options { seed: self.seed, near_misses: self.invalid, arrangement };
        let mut sampler = Sampler::new(&subject, options);

        let (mut output, mut written) = (BufWriter::new(io::stdout().lock()), 0);
        let mut warnings = Vec::new();
        while count != Some(written)
            && let Some(sample) =
                if count.is_some() { sampler.next() } else { sampler.next_needed() }
        {
            written += 1;
            if sample.is_ambiguous {
                let warning = Diagnostic::warning(format!(
                    "message {written} has several trees: none with one was found in its place"
                ));
                warnings
                    .push(warning.note("`gramlet run` reports it, and `gramlet forest` reads it"));
            }
            let file =
                self.output.as_ref().map(|it| store(it, written, &grammar, &sample)).transpose()?;
            if let Err(error) = self.print(&mut output, &grammar, &sample, file) {
                check_output(Err(error))?;
                // The files are still wanted when nobody reads on.
                if self.output.is_none() {
                    return Ok(Status::Fine);
                }
            }
        }
        check_output(output.flush())?;
        warnings.extend(self.shortfalls(&grammar, &mut sampler, written, apart));
        show(sources, &warnings);
        match count {
            Some(count) if written < count => Err(self.source.refuse(format!(
                "gave {written} of {count} messages: no other was found{}",
                if apart { "" } else { " that can follow them; `-o DIR` keeps messages apart" }
            ))),
            _ => Ok(Status::Fine),
        }
    }

    /// Nothing parts one document from the next, so the output takes only one.
    fn count_for(&self, grammar: &Grammar, apart: bool) -> Result<Option<usize>, Failure> {
        match self.count {
            count if apart || !is_document(grammar) => Ok(count),
            Some(2..) => Err(self
                .source
                .refuse("reads one document a run; for more, add `-o DIR` or `--json`")),
            count => Ok(count.or(Some(1))),
        }
    }

    fn print(
        &self,
        output: &mut impl Write,
        grammar: &Grammar,
        sample: &gramlet_sample::Sample,
        file: Option<PathBuf>,
    ) -> io::Result<()> {
        if !self.json {
            return if file.is_some() { Ok(()) } else { output.write_all(&sample.bytes) };
        }
        let wrong = sample.near_miss.as_ref().map(|it| Wrong {
            flaw: it.flaw.name(),
            description: &it.description,
            error: it.error.name(),
        });
        let line = Line {
            entry: entry_name(grammar, sample.entry),
            hex: hex::encode(&sample.bytes),
            text: str::from_utf8(&sample.bytes).ok(),
            dropped: sample.is_dropped,
            ambiguous: sample.is_ambiguous,
            wrong,
            file: file.map(|it| it.display().to_string()),
        };
        write_json(output, &line)
    }

    /// Says what the messages have not covered.
    fn shortfalls(
        &self,
        grammar: &Grammar,
        sampler: &mut Sampler<'_>,
        written: usize,
        apart: bool,
    ) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let needed = written + std::iter::from_fn(|| sampler.next_needed()).count();
        if needed > written {
            let warning = Diagnostic::warning(format!(
                "it takes {needed} messages to cover the grammar, and not {written}"
            ));
            warnings.push(match apart || !is_document(grammar) {
                true => warning.help("leave out `-n`, or raise it"),
                false => warning.help("each is a document, so add `-o DIR` or `--json`"),
            });
        }
        if let count @ 1.. = sampler.left_out() {
            let warning =
                Diagnostic::warning(format!("the stream lacks {count} of the near misses"));
            let warning =
                warning.note("there each would give no error, or swallow the next message");
            warnings.push(warning.help("keep messages apart with `-o DIR` or `--json`"));
        }
        let entries = sampler.entries();
        for entry in
            (0..grammar.entries.len()).filter(|it| self.entry.is_none() && !entries.contains(it))
        {
            let name = entry_name(grammar, entry);
            let warning =
                Diagnostic::warning(format!("this stream cannot get to the entry rule `{name}`"));
            warnings.push(
                warning.help(format!("add `--entry {name}`, or keep messages apart with `-o DIR`")),
            );
        }
        for missed in sampler.missed() {
            let warning = Diagnostic::at(
                missed.span,
                format!("no input was found for {}", missed.description),
            );
            warnings.push(
                warning
                    .into_warning()
                    .note("the parser refused each attempt, or read it in another way"),
            );
        }
        warnings
    }
}

fn entry_name(grammar: &Grammar, entry: usize) -> &str {
    &grammar.rules[grammar.entries[entry]].name.text
}

/// Files of an earlier run would pass for those of this one.
fn make_empty(folder: &Path) -> Result<(), Failure> {
    let is_empty =
        fs::create_dir_all(folder).and_then(|()| Ok(fs::read_dir(folder)?.next().is_none()));
    match is_empty.map_err(|error| Failure::writing(folder, &error))? {
        true => Ok(()),
        false => Err(Failure::about(folder, "is not empty")),
    }
}

fn store(
    folder: &Path,
    number: usize,
    grammar: &Grammar,
    sample: &gramlet_sample::Sample,
) -> Result<PathBuf, Failure> {
    let flaw =
        sample.near_miss.as_ref().map_or_else(String::new, |it| format!("-{}", it.flaw.name()));
    let file = folder.join(format!("{number:06}-{}{flaw}", entry_name(grammar, sample.entry)));
    fs::write(&file, &sample.bytes).map_err(|error| Failure::writing(&file, &error))?;
    Ok(file)
}
