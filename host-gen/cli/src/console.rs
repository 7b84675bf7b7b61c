//! `gramlet console`

use crate::Status;
use crate::failure::Failure;
use crate::load::Source;
use crate::output::check_output;
use crate::run::JsonValues;
use crossterm::terminal;
use gramlet::console::{self, LineParser};
use gramlet::listener::Listening;
use gramlet::{Parser, Tables};
use gramlet_gen::compile::compile;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::source::Input;
use std::io::{self, IsTerminal, Read, Write};

pub const CONTROL_D: u8 = 0x04;

/// Type commands as on the device, with editing, history, Tab and `help`; Ctrl-D leaves
#[derive(clap::Args)]
#[command(after_help = "Example: gramlet console console.gram")]
pub struct Console {
    #[command(flatten)]
    source: Source,
}

impl Console {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let (grammar, input) = self.source.grammar(sources)?;
        if input != Input::Bytes || grammar.stuffing.is_some() {
            return Err(self.source.refuse("does not read typed text"));
        }
        // The console keeps this for as long as the process runs.
        let compiled = &*Box::leak(Box::new(compile(&grammar)?));
        let tables = Tables::load(&compiled.blob).expect("the generator writes a valid blob");
        let memory = vec![0; tables.memory_bytes()];

        let _raw = RawMode::enter().map_err(|error| Failure::reading("the terminal", &error))?;
        let written = match &compiled.script {
            Some(script) => {
                let parser = Listening::with(tables, memory, JsonValues::new(script));
                converse(parser, &compiled.help, |output, json| json.write(output))
            }
            None => {
                let parser =
                    Parser::untyped(tables, memory).expect("it has the memory that it needs");
                converse(parser, &compiled.help, |output, value| {
                    Ok(serde_json::to_writer(output, &value)?)
                })
            }
        };
        check_output(written).map(|()| Status::Fine)
    }
}

fn converse<P: LineParser>(
    parser: P,
    help: &'static str,
    print: impl Fn(&mut io::Stdout, P::Message<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut console = console::Console::<P, 255, 4096>::new(parser, "> ", help);
    let (mut keys, mut output, mut echo) =
        (io::stdin().lock().bytes(), io::stdout(), String::new());
    let (mut is_over, mut is_line_open) = (false, false);
    loop {
        loop {
            let command = console.next_command(&mut echo).map_err(io::Error::other)?;
            output.write_all(std::mem::take(&mut echo).as_bytes())?;
            let Some(command) = command else { break };
            print(&mut output, command)?;
            output.write_all(b"\r\n")?;
        }
        output.flush()?;
        let key = if is_over { None } else { keys.next().transpose()? };
        let key = key.filter(|&key| key != CONTROL_D);
        is_over = key.is_none();
        if is_over && !is_line_open {
            return output.write_all(b"\r\n");
        }
        // Piped input may lack its last line end.
        let key = key.unwrap_or(b'\r');
        is_line_open = !matches!(key, b'\r' | b'\n');
        console.push(key, &mut echo).map_err(io::Error::other)?;
    }
}

/// While it lives, a terminal on standard input sends each key at once, and echoes none.
struct RawMode;

impl RawMode {
    fn enter() -> io::Result<Option<Self>> {
        io::stdin().is_terminal().then(|| terminal::enable_raw_mode().map(|()| Self)).transpose()
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        // The terminal may be gone, and then has no mode to restore.
        let _ = terminal::disable_raw_mode();
    }
}
