//! `gramlet emulate`

use crate::Status;
use crate::console::CONTROL_D;
use crate::failure::Failure;
use gramlet_gen::diagnostic::Diagnostic;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, thread};

/// Start an emulator, and press Ctrl-D when piped input ends, as a UART has no end of file
#[derive(clap::Args)]
#[command(after_help = "\
Example: gramlet emulate qemu-system-arm -M microbit -nographic -kernel firmware.elf

A project from `gramlet new` has this as its runner.")]
pub struct Emulate {
    /// A shell script that starts the emulator, by its path in the package that Cargo runs
    #[arg(long, value_name = "SCRIPT")]
    wrapper: Option<PathBuf>,
    /// An emulator that has the UART on its standard input and output
    emulator: String,
    /// Its arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Emulate {
    pub fn execute(&self) -> Result<Status, Failure> {
        let emulator = &self.emulator;
        if let Some(help) = missing_emulator(emulator) {
            return Err(Diagnostic::error(format!("cannot find `{emulator}`")).help(help).into());
        }
        let failure = |error| Failure::new(format!("cannot run `{emulator}`: {error}"));
        let input = if io::stdin().is_terminal() { Stdio::inherit() } else { Stdio::piped() };
        let mut command = Command::new(emulator);
        if let Some(script) = &self.wrapper {
            let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
            command = Command::new("sh");
            command.arg(package.join(script)).arg(emulator);
        }
        let mut child = command.args(&self.arguments).stdin(input).spawn().map_err(failure)?;
        if let Some(mut uart) = child.stdin.take() {
            thread::spawn(move || {
                // Input that cannot be read has ended too, and firmware may stop before its input.
                let _ = io::copy(&mut io::stdin(), &mut uart);
                uart.write_all(&[CONTROL_D])
            });
        }
        match child.wait().map_err(failure)? {
            status if status.success() => Ok(Status::Fine),
            status => Err(Failure::new(format!("`{emulator}` ended with {status}"))),
        }
    }
}

/// What to do, if this program of QEMU is not installed.
pub fn missing_emulator(program: &str) -> Option<String> {
    let package = if program == "qemu-system-arm" { program } else { "qemu-system-misc" };
    which::which(program).is_err().then(|| {
        format!(
            "install QEMU: `sudo apt-get install --no-install-recommends {package}` on Debian or \
             Ubuntu, `brew install qemu` on macOS"
        )
    })
}
