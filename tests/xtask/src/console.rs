//! Starts an example under emulation, for a terminal, a pipe or a serial client.

use crate::board::Board;
use crate::port::Port;
use anyhow::{Result, bail};
use clap::ValueEnum;
use duct::Expression;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Ctrl-D, which ends a document, and at which a prompt restarts the chip and so ends the emulator.
pub const LEAVE: u8 = 0x04;

/// Firmware that has all its input, and says nothing for this long, is taken to be done.
const QUIET: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Options {
    /// A folder of boards/
    #[arg(long, default_value = "microbit")]
    board: String,
    /// Which firmware
    #[arg(long, default_value = "console")]
    example: Example,
    /// Put the UART on a pseudo-terminal, for a client that opens a serial port
    #[arg(long)]
    port: bool,
}

/// The files of `examples/src/bin`.
#[derive(Clone, Copy, ValueEnum)]
enum Example {
    /// 25 typed commands, at a prompt
    Console,
    /// Nested arithmetic, at a prompt
    Calculator,
    /// NMEA and UBX, by a grammar of its own
    Receiver,
    /// The positions in a receiver's log
    Gnss,
    /// A lamp that takes AT commands
    AtDevice,
    /// A host that reads a modem's replies
    Modem,
    /// A Modbus RTU server, always on a pseudo-terminal
    Modbus,
    /// A machine that follows G-code
    Gcode,
    /// A device that takes its configuration in JSON
    Config,
    /// A voltage source that speaks SCPI: try `*IDN?`
    Instrument,
    /// A console whose tables `gramlet flash --port` replaces, always on a pseudo-terminal
    Update,
    /// An LED and a dimmer, driven through embedded-hal
    Pins,
    /// A queue that the UART's interrupt fills
    Interrupt,
    /// Embassy tasks that pass commands over a channel
    Embassy,
    /// Every reading of a spoken command, by a general parser
    Spoken,
}

pub fn run(options: &Options) -> Result<()> {
    let board = Board::named(&options.board)?;
    let example = options.example.to_possible_value().expect("no example is hidden");
    eprintln!("Building the example `{}` for the {}", example.get_name(), board.name);
    let emulator = board.emulator(example.get_name())?;
    match (options.example, options.port) {
        (_, true) | (Example::Modbus | Example::Update, _) => serve(&emulator),
        (Example::Console | Example::Calculator, _) => prompt(&emulator),
        (Example::Config, _) => filter(&emulator, LEAVE),
        _ => filter(&emulator, b'\n'),
    }
}

fn serve(emulator: &Expression) -> Result<()> {
    let port = Port::start(emulator)?;
    eprintln!("The UART is at {}. Press Ctrl-C to leave.", port.path);
    port.emulator.wait()?;
    Ok(())
}

/// Runs firmware that echoes each key, and ends at Ctrl-D.
fn prompt(emulator: &Expression) -> Result<()> {
    if io::stdin().is_terminal() {
        eprintln!("Starting QEMU. Press Ctrl-D to leave.\n");
        emulator.run()?;
    } else {
        // A UART has no end of file, so press Ctrl-D for the user.
        let (reader, mut writer) = io::pipe()?;
        thread::spawn(move || io::copy(&mut io::stdin().chain(&[LEAVE][..]), &mut writer));
        emulator.stdin_file(reader).run()?;
    }
    Ok(())
}

/// Runs firmware that never ends, with `last` after its input. A terminal echoes and edits each line by itself.
fn filter(emulator: &Expression, last: u8) -> Result<()> {
    if io::stdin().is_terminal() {
        eprintln!("Starting QEMU. Press Ctrl-D to leave.\n");
    }
    let (reader, mut writer) = io::pipe()?;
    let child = emulator.stdin_file(reader.try_clone()?).reader()?;
    let input = thread::spawn(move || io::copy(&mut io::stdin().chain(&[last][..]), &mut writer));
    let (sender, output) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| {
            let (sender, mut buffer) = (sender, [0; 256]);
            while let Ok(length @ 1..) = (&child).read(&mut buffer) {
                sender.send(buffer[..length].to_vec()).ok();
            }
        });
        let outcome = relay(&output, || Ok(input.is_finished() && is_drained(&reader)?));
        child.kill()?;
        outcome
    })
}

/// Prints the firmware's output, until it has been quiet for a while with all of its input.
fn relay(output: &mpsc::Receiver<Vec<u8>>, has_input: impl Fn() -> Result<bool>) -> Result<()> {
    loop {
        let had_input = has_input()?;
        match output.recv_timeout(QUIET) {
            Ok(bytes) => match io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                outcome => outcome?,
            },
            Err(RecvTimeoutError::Timeout) if had_input => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("the firmware has stopped"),
        }
    }
}

fn is_drained(pipe: &io::PipeReader) -> Result<bool> {
    let mut watched = [PollFd::new(pipe.as_fd(), PollFlags::POLLIN)];
    poll(&mut watched, PollTimeout::ZERO)?;
    Ok(watched[0].revents().is_some_and(|events| !events.contains(PollFlags::POLLIN)))
}
