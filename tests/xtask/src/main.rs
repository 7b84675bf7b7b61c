//! The project's own commands, run as `cargo xtask COMMAND`. Each installs the tools that it needs.

mod bench;
mod board;
mod breadth;
mod console;
mod corpus;
mod elf;
mod firmware;
mod forms;
mod fuzz;
mod gramlet;
mod host;
mod install;
mod lint;
mod noise;
mod package;
mod page;
mod paths;
mod port;
mod process;
mod python;
mod receiver;
mod recogniser;
mod report;
mod steps;
mod tables;
mod test;
mod xpath;
mod yacc;

use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Runs, tests and measures Gramlet")]
enum Command {
    /// Start the console, or another example, on an emulated board
    Console(console::Options),
    /// Run all tests, on the host and on the emulated boards
    Test,
    /// Run only the tests of the example firmware
    Examples {
        /// Which examples [default: all]
        names: Vec<String>,
    },
    /// Run only the case files and the defmt tests on the emulated boards
    Boards,
    /// Run only the test that no parser links panic or allocator code, or recurses
    Link(test::link::Options),
    /// Run only the test of the example in C
    C,
    /// Run only the commands of the manual, with its tutorial, and check its links
    Manual,
    /// Run only the tests of `gramlet measure`
    Measure,
    /// Install the command from its packages and from Git, and run a new project with each
    Package,
    /// Check formatting and lints in every workspace
    Lint,
    /// Fuzz the front ends, the loaders and the runtime with libFuzzer
    Fuzz(fuzz::Options),
    /// Run the JSON cases, and hold real receiver logs and G-code to their known totals
    Corpus {
        /// The folder that holds expected.json, json/cases.jsonl, nmea/ and gcode/
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Damage streams of a million messages, and count the intact ones that are delivered
    Noise(noise::Options),
    /// Hold the verdicts of std:xpath to those of libxml2
    Xpath,
    /// Hold the states, conflicts and warnings of real yacc grammars to Bison's
    Yacc {
        /// A program that, given a Debian source package and a file in it, prints a path to a copy
        fetcher: PathBuf,
    },
    /// Compare the size of tables, and the time to make them, with Bison's on real grammars
    Tables {
        /// The same program as for `yacc`
        fetcher: PathBuf,
    },
    /// Open pages of `gramlet report` in Chromium, follow their links, and take screenshots
    Report {
        /// The same program as for `yacc`, to do so for real grammars in place of the repository's
        fetcher: Option<PathBuf>,
    },
    /// Parse the standard library of Python 3.11 with the grammar of its lib2to3
    Python,
    /// Count the instructions, flash and RAM of Gramlet and its peers on an emulated Cortex-M3
    Bench(bench::Options),
    /// Count the same for thirteen grammars, on Cortex-M3, Cortex-M0 and RV32, in chunks of each length
    Breadth(breadth::Options),
    /// Measure the flash and RAM of the console kit beside embedded-cli
    Kit(bench::kit::Options),
    /// Count how often each instruction of one of Gramlet's benchmark images runs
    Profile(bench::profile::Options),
    /// Time Gramlet, winnow and logos with LALRPOP on this machine
    Host(host::speed::Options),
    /// Time GLL and Earley beside Iguana, Gearley, Rustemo and Lark, and a query on a graph
    General(host::general::Options),
    /// Measure the seconds and the flash that a grammar of 300 commands adds to a release build
    BuildTime(host::build_time::Options),
    /// Measure the time and memory that grammars of ten times the usual size take to build
    Growth(host::growth::Options),
    /// Time `gramlet run` on thirteen grammars, and the builds of a new project
    Usage(host::usage::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Console(options) => console::run(&options),
        Command::Test => test::run(),
        Command::Examples { names } => test::examples(&names),
        Command::Boards => test::boards::run(),
        Command::Link(options) => test::link::run(&options),
        Command::C => test::c_example::run(),
        Command::Manual => test::manual::run(),
        Command::Measure => test::measure::run(),
        Command::Package => package::run(),
        Command::Lint => lint::run(),
        Command::Noise(options) => noise::run(&options),
        Command::Fuzz(options) => fuzz::run(&options),
        Command::Xpath => xpath::run(),
        Command::Corpus { folder } => corpus::run(&folder),
        Command::Yacc { fetcher } => yacc::run(&fetcher),
        Command::Tables { fetcher } => tables::run(&fetcher),
        Command::Report { fetcher } => report::run(fetcher.as_deref()),
        Command::Python => python::run(),
        Command::Bench(options) => bench::run(&options),
        Command::Breadth(options) => breadth::run(&options),
        Command::Kit(options) => bench::kit::run(&options),
        Command::Host(options) => host::speed::run(&options),
        Command::General(options) => host::general::run(&options),
        Command::BuildTime(options) => host::build_time::run(&options),
        Command::Growth(options) => host::growth::run(&options),
        Command::Usage(options) => host::usage::run(&options),
        Command::Profile(options) => bench::profile::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
