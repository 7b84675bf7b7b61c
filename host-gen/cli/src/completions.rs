//! `gramlet completions`

use crate::Status;
use crate::failure::Failure;
use crate::output::check_output;
use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use std::io;

/// Print a script that makes a shell complete gramlet's commands and options
#[derive(clap::Args)]
#[command(
    after_help = "Example: gramlet completions bash > ~/.local/share/bash-completion/completions/gramlet"
)]
pub struct Completions {
    /// The shell that is to read the script
    shell: Shell,
}

impl Completions {
    pub fn execute(&self) -> Result<Status, Failure> {
        let mut command = crate::Command::command().bin_name("gramlet");
        command.build();
        check_output(self.shell.try_generate(&command, &mut io::stdout().lock()))?;
        Ok(Status::Fine)
    }
}
