//! The `gramlet` command.

mod build;
mod c_library;
mod cargo;
mod check;
mod compatible;
mod completions;
mod console;
mod emulate;
mod failure;
mod flash;
mod general;
mod load;
mod measure;
mod new;
mod origin;
mod output;
mod refusal;
mod report;
mod run;
mod sample;
#[cfg(test)]
mod tests;

use clap::Parser;
use gramlet_gen::diagnostic::Sources;
use std::process::ExitCode;

/// A parser generator for microcontrollers.
#[derive(Parser)]
#[command(name = "gramlet", version)]
#[command(
    after_help = "Exit status: 0 fine, 1 the input had errors, 2 the grammar, blob or call is wrong."
)]
enum Command {
    Check(check::Check),
    Report(report::Report),
    Build(build::Build),
    Run(run::Run),
    Sample(sample::Sample),
    Forest(general::Forest),
    Paths(general::Paths),
    Measure(measure::Measure),
    Console(console::Console),
    New(Box<new::New>),
    Emulate(emulate::Emulate),
    Flash(flash::Flash),
    Completions(completions::Completions),
}

/// How the process ends. `clap` ends it with 2 on a wrong call, too.
#[derive(Clone, Copy)]
enum Status {
    Fine = 0,
    WrongInput = 1,
    Failed = 2,
}

fn main() -> ExitCode {
    let mut sources = Sources::new();
    let outcome = match Command::parse() {
        Command::Check(check) => check.execute(&mut sources),
        Command::Report(report) => report.execute(&mut sources),
        Command::Build(build) => build.execute(&mut sources),
        Command::Run(run) => run.execute(&mut sources),
        Command::Sample(sample) => sample.execute(&mut sources),
        Command::Forest(forest) => forest.execute(&mut sources),
        Command::Paths(paths) => paths.execute(&mut sources),
        Command::Measure(measure) => measure.execute(&mut sources),
        Command::Console(console) => console.execute(&mut sources),
        Command::New(new) => new.execute(),
        Command::Emulate(emulate) => emulate.execute(),
        Command::Flash(flash) => flash.execute(&mut sources),
        Command::Completions(completions) => completions.execute(),
    };
    let status = outcome.unwrap_or_else(|failure| {
        output::show(&sources, &failure.0);
        Status::Failed
    });
    ExitCode::from(status as u8)
}
