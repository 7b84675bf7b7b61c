//! Sends tables to running firmware, over a serial port.

use super::cannot;
use crate::failure::Failure;
use gramlet::update::{self, Reply};
use gramlet_gen::diagnostic::Diagnostic;
use serialport::{ClearBuffer, SerialPort};
use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

/// Well above the four seconds that erasing a sector of an STM32F4 may take.
const PATIENCE: Duration = Duration::from_secs(20);

/// The device is the judge of the blob, as only it knows what it runs.
pub fn send(name: &str, baud: u32, blob: &[u8]) -> Result<(), Failure> {
    let opened = serialport::new(name, baud).timeout(PATIENCE).open();
    let mut port = opened.map_err(cannot(format!("open `{name}`")))?;
    // What waits may hold the replies to a sender that was stopped.
    port.clear(ClearBuffer::Input).map_err(cannot(format!("use `{name}`")))?;
    let error = match transfer(&mut *port, blob) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(reason)) => Diagnostic::error(format!("the device refuses the tables: {reason}"))
            .note("it keeps its old ones")
            .help("`gramlet check --compatible OLD NEW` compares them beforehand"),
        Err(error) if error.kind() == ErrorKind::TimedOut => {
            Diagnostic::error(format!("the device on `{name}` does not answer"))
                .help("check `--baud`, and close any terminal on the port")
                .note("the firmware must give its bytes to a `gramlet::update::Receiver`")
        }
        Err(error) => return Err(cannot(format!("talk to `{name}`"))(error)),
    };
    Err(error.into())
}

/// Gives the device's verdict.
fn transfer(port: &mut dyn SerialPort, blob: &[u8]) -> io::Result<Result<(), String>> {
    let mut pieces = update::pieces(blob).peekable();
    while let Some(piece) = pieces.next() {
        port.write_all(&piece)?;
        let accepted = if pieces.peek().is_some() { Reply::NEXT } else { Reply::INSTALLED };
        if read_until(port, &[accepted, Reply::REFUSED])?.ends_with(&[Reply::REFUSED]) {
            let line = read_until(port, b"\n")?;
            return Ok(Err(String::from_utf8_lossy(&line).replace(char::is_control, "")));
        }
    }
    Ok(Ok(()))
}

/// Reads through one of these bytes. Firmware may print a prompt or a log before it replies.
fn read_until(port: &mut dyn SerialPort, ends: &[u8]) -> io::Result<Vec<u8>> {
    let (start, mut bytes, mut byte) = (Instant::now(), Vec::new(), [0]);
    while start.elapsed() < PATIENCE {
        port.read_exact(&mut byte)?;
        bytes.extend(byte);
        if ends.contains(&byte[0]) {
            return Ok(bytes);
        }
    }
    Err(ErrorKind::TimedOut.into())
}
