//! `gramlet measure`

mod host;
mod numbers;
mod report;

use crate::failure::Failure;
use crate::load::Source;
use crate::origin::{Origin, RUNTIME};
use crate::output::check_output;
use crate::{Status, cargo, emulate, run};
use etcetera::BaseStrategy;
use gramlet_gen::compile::{Compiled, RustOptions, compile};
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use gramlet_gen::grammar::Grammar;
use gramlet_gen::source::Input;
use gramlet_gen::tokens;
use gramlet_measure::{Build, Core, Feed, LONGEST_INPUT, Program, StandIn, Workshop};
use host::Results;
use numbers::MOST_KINDS;
use report::{Length, Report, Row};
use serde::Serialize;
use std::io::{self, IsTerminal};
use std::num::NonZeroU16;
use std::path::PathBuf;

/// Count a parser's flash, RAM and instructions on an emulated chip
#[derive(clap::Args)]
#[command(after_help = "Example: gramlet measure console.gram commands.txt --cpu m0")]
pub struct Measure {
    #[command(flatten)]
    grammar: Source,
    /// The file to parse, or - for standard input
    input: PathBuf,
    /// The processor
    #[arg(long, default_value = "m3")]
    cpu: Core,
    /// What the compiler optimises for
    #[arg(long, default_value = "size")]
    build: Build,
    /// Measure only this form [default: both]
    #[arg(long)]
    form: Option<Form>,
    /// The parser's methods to call
    #[arg(long, value_delimiter = ',', default_value = "push,feed_with")]
    method: Vec<Method>,
    /// Give `feed` and `feed_with` N bytes at a time, with a row for each N
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "64")]
    chunk: Vec<NonZeroU16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Form {
    Tables,
    Folded,
}

#[derive(Clone, Copy, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
enum Method {
    Push,
    Feed,
    FeedWith,
}

/// The parsers to build, and their input.
struct Subject {
    blob: Vec<u8>,
    forms: Vec<(Form, String)>,
    /// Whether the folded form is missing for that reason.
    is_too_large: bool,
    feeds: Vec<Feed>,
    input: Vec<u8>,
    length: Length,
    expected: Results,
}

impl Measure {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let Subject { blob, forms, is_too_large, feeds, input, length, expected } =
            match self.grammar.grammar(sources)? {
                (grammar, Input::Bytes) => self.of_bytes(&grammar)?,
                (grammar, Input::Tokens) => self.of_tokens(&grammar)?,
                (_, Input::Automata) => {
                    return Err(self.grammar.refuse("cannot be measured without LL or LR tables"));
                }
            };
        let Some((_, code)) = forms.first() else {
            return Err(self.grammar.refuse("is too large to fold"));
        };
        let stand_in = StandIn::of(code).map_err(failure)?;

        let plan = forms.iter().flat_map(|form| feeds.iter().map(move |&feed| (form, feed)));
        let plan = Vec::from_iter(plan);
        let programs = Vec::from_iter(plan.iter().map(|&((_, code), feed)| Program {
            code,
            tables: &blob,
            stand_in: &stand_in,
            feed,
            finishes: expected.needs_finish,
        }));
        let images = self.workshop()?.build(&programs).map_err(failure)?;
        let mut rows = Vec::new();
        for ((&(form, _), feed), image) in plan.into_iter().zip(images) {
            let cost = image.measure(&input).map_err(failure)?;
            expected.check(&cost)?;
            rows.push(Row::new(form, feed, cost));
        }

        let report = Report {
            cpu: self.cpu,
            build: self.build,
            length,
            messages: expected.messages,
            errors: expected.errors,
            rows,
            notes: report::notes(&stand_in, &expected, is_too_large),
        };
        check_output(report.write(&mut io::stdout().lock(), self.json))?;
        Ok(if expected.errors == 0 { Status::Fine } else { Status::WrongInput })
    }

    fn of_bytes(&self, grammar: &Grammar) -> Result<Subject, Failure> {
        let (compiled, input) = (compile(grammar)?, self.read_input()?);
        let (forms, is_too_large) = self.generate(&compiled);
        Ok(Subject {
            expected: Results::of(&compiled.blob, &input),
            length: Length::Bytes(input.len()),
            feeds: self.feeds(),
            blob: compiled.blob,
            forms,
            is_too_large,
            input,
        })
    }

    fn of_tokens(&self, grammar: &Grammar) -> Result<Subject, Failure> {
        let module = tokens::module(grammar)?;
        if self.form == Some(Form::Folded) {
            return Err(self.grammar.refuse("takes tokens, and so cannot be folded"));
        }
        if module.compiled.tokens.len() > MOST_KINDS {
            let reason = format!("cannot be measured, as it has more than {MOST_KINDS} tokens");
            return Err(self.grammar.refuse(reason));
        }
        let (input, expected) = numbers::of(grammar, &module.compiled, &self.read_input()?)?;
        Ok(Subject {
            forms: vec![(Form::Tables, module.rust(Program::NAME))],
            is_too_large: false,
            feeds: vec![Feed::Tokens],
            length: Length::Tokens(input.len()),
            blob: module.compiled.blob,
            input,
            expected,
        })
    }

    fn feeds(&self) -> Vec<Feed> {
        let chunks = || self.chunk.iter().copied();
        let feeds = self.method.iter().flat_map(|method| match method {
            Method::Push => vec![Feed::Push],
            Method::Feed => chunks().map(Feed::Pulled).collect(),
            Method::FeedWith => chunks().map(Feed::Chunks).collect(),
        });
        feeds.collect()
    }

    fn read_input(&self) -> Result<Vec<u8>, Failure> {
        let (name, input) = (self.input.display(), run::read_whole(&self.input, LONGEST_INPUT)?);
        match input.len() {
            0 => Err(Failure::new(format!("`{name}` is empty, so there is nothing to measure"))),
            1..=LONGEST_INPUT => Ok(input),
            _ => Err(Diagnostic::error(format!("`{name}` has more than {LONGEST_INPUT} bytes"))
                .help("measure a part of it, as the emulated board holds no more")
                .into()),
        }
    }

    /// The code of each form that is asked for, and whether one is missing as it cannot be folded.
    fn generate(&self, compiled: &Compiled) -> (Vec<(Form, String)>, bool) {
        let (mut forms, mut is_too_large) = (Vec::new(), false);
        for form in self.form.map_or(vec![Form::Tables, Form::Folded], |form| vec![form]) {
            let fold = form == Form::Folded;
            let rust = compiled.rust(Program::NAME, &RustOptions { fold, ..Default::default() });
            if rust.is_folded == fold {
                forms.push((form, rust.code));
            } else {
                is_too_large = true;
            }
        }
        (forms, is_too_large)
    }

    fn workshop(&self) -> Result<Workshop, Failure> {
        let target = cargo::missing_target(self.cpu.rust_target());
        let advice = Vec::from_iter(
            target.into_iter().chain(emulate::missing_emulator(self.cpu.emulator())),
        );
        if !advice.is_empty() {
            let refusal = Diagnostic::error(format!("cannot emulate {} yet", self.cpu.title()));
            return Err(refusal.help(advice.join(", and ")).into());
        }
        let folders = etcetera::choose_base_strategy().map_err(failure)?;
        Ok(Workshop {
            cache: folders.cache_dir().join("gramlet"),
            runtime: self.origin.dependency(&RUNTIME)?.to_string(),
            core: self.cpu,
            build: self.build,
            shows_progress: io::stderr().is_terminal(),
        })
    }
}

fn failure(error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("{error:#}"))
}
