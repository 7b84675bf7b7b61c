//! Firmware whose UART is a pseudo-terminal, which clients open as they would a serial port.

use anyhow::{Context, Result};
use duct::{Expression, Handle};
use nix::fcntl::{self, OFlag};
use nix::sys::stat::Mode;
use nix::sys::termios::{self, OutputFlags, SetArg};
use std::fs::File;
use std::os::fd::OwnedFd;

/// The emulator ends when this is dropped.
pub struct Port {
    /// The device to open.
    pub path: String,
    pub emulator: Handle,
    /// While this end is open, clients can come and go without hanging up on the emulator.
    _device: OwnedFd,
}

impl Port {
    pub fn start(emulator: &Expression) -> Result<Self> {
        let pair = nix::pty::openpty(None, None).context("cannot open a pseudo-terminal")?;
        let mut settings = termios::tcgetattr(&pair.slave)?;
        termios::cfmakeraw(&mut settings);
        // QEMU turns output processing back on, which must then find nothing to do.
        settings.output_flags = OutputFlags::empty();
        termios::tcsetattr(&pair.slave, SetArg::TCSANOW, &settings)?;
        let path = nix::unistd::ttyname(&pair.slave)?.display().to_string();
        let wired = emulator.stdin_file(pair.master.try_clone()?).stdout_file(pair.master);
        Ok(Self { path, emulator: wired.start()?, _device: pair.slave })
    }

    /// Opens the device as a client does, so that it never becomes our controlling terminal.
    pub fn open(&self) -> Result<File> {
        let flags = OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC;
        Ok(fcntl::open(self.path.as_str(), flags, Mode::empty())?.into())
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.emulator.kill();
        let _ = self.emulator.wait();
    }
}
