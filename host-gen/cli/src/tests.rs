//! The command line's own help.

use crate::Command;
use clap::{CommandFactory, Parser};

#[test]
fn every_command_has_examples_that_are_real_calls() {
    for command in Command::command().get_subcommands() {
        let name = command.get_name();
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = help.strip_prefix("Example:").unwrap_or_else(|| panic!("{name} has none"));
        let mut calls = 0;
        for line in examples.trim_start().lines().take_while(|line| !line.is_empty()) {
            let words = shlex::split(line).unwrap();
            let parts = words.split(|word| matches!(word.as_str(), "|" | ">" | "<" | "&&"));
            for call in parts.filter(|call| call[0] == "gramlet") {
                Command::try_parse_from(call).unwrap_or_else(|error| panic!("{line}\n{error}"));
                calls += usize::from(call[1] == name);
            }
        }
        assert!(calls > 0, "no example calls {name}");
    }
}
