//! Measures what `gramlet build` takes for grammars of a usual size, and of ten times that.

use super::{least_cost, report};
use crate::{gramlet, paths};
use anyhow::Result;
use std::path::Path;
use std::process::Command;

#[derive(clap::Args)]
pub struct Options {
    /// Write the figures to docs/host-benchmark.md
    #[arg(long)]
    record: bool,
}

/// What grows, its usual number, the grammar for a number, and the options of `build`.
type Family = (&'static str, usize, fn(usize) -> String, &'static str);

const FAMILIES: [Family; 11] = [
    ("commands", 100, commands, ""),
    ("commands", 30, commands, "--fold"),
    ("optional fields in a row", 8, optional_fields, ""),
    ("members in any order", 10, members, ""),
    ("turns of a repetition", 64, turns, ""),
    ("levels of operators", 4, operators, ""),
    ("levels of operators", 8, operators, "--tokens"),
    ("statements", 100, statements, "--tokens"),
    ("statements", 100, statements, "--tokens --algorithm=lr1"),
    ("statements", 100, statements, "--tokens --algorithm=ll1"),
    ("statements", 50, statements, "--algorithm=gll"),
];

pub fn run(options: &Options) -> Result<()> {
    let (gramlet, folder) = (gramlet::unoptimised()?, paths::output("growth")?);
    let mut rows = Vec::new();
    for (name, usual, grammar, arguments) in FAMILIES {
        let (seconds, bytes) = cost(&gramlet, &folder, &grammar(usual), arguments)?;
        let (more_seconds, more_bytes) = cost(&gramlet, &folder, &grammar(10 * usual), arguments)?;
        rows.push(vec![
            format!("{usual} {name}"),
            if arguments.is_empty() { String::new() } else { format!("`{arguments}`") },
            format!("{seconds:.2}"),
            format!("{more_seconds:.2}"),
            (bytes >> 20).to_string(),
            (more_bytes >> 20).to_string(),
        ]);
    }
    let header = ["usual size", "options", "CPU seconds", "at ten times", "MiB", "at ten times"];
    report("the growth", &header, rows, options.record)
}

fn cost(gramlet: &Path, folder: &Path, grammar: &str, arguments: &str) -> Result<(f64, u64)> {
    fs_err::write(folder.join("growth.gram"), grammar)?;
    let mut command = Command::new(gramlet);
    command.args(["build", "growth.gram", "--output=."]).args(arguments.split_whitespace());
    least_cost(command.current_dir(folder))
}

fn join(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(separator)
}

fn line(body: &str) -> String {
    format!("messages line until EOL; skip / +/; line = {body};")
}

fn commands(count: usize) -> String {
    let arguments = ["", "n:u8(0..=7)", r#"state:("on" | "off")"#, "name:quoted(max = 8) at:i32?"];
    line(&join(count, "\n| ", |it| {
        format!(r#""part{}" "verb{}" {} -> Command{it}"#, it / 10, it % 10, arguments[it % 4])
    }))
}

fn optional_fields(count: usize) -> String {
    line(&format!(r#""set" {}"#, join(count, " ", |it| format!(r#"("key{it}" field{it}:u8)?"#))))
}

fn members(count: usize) -> String {
    line(&format!(r#""set" ({})"#, join(count, "&", |it| format!(r#"("key{it}" field{it}:u8)?"#))))
}

fn turns(count: usize) -> String {
    line(&format!(r#""set" values:u16{{1,{count}}} % ",""#))
}

fn operators(count: usize) -> String {
    let levels = join(count, "\n", |it| format!(r#"left "op{it}";"#));
    let operations = join(count, " | ", |it| format!(r#"line "op{it}" line"#));
    levels + &line(&format!(r#"{operations} | "(" line ")" | u32"#))
}

fn statements(count: usize) -> String {
    let rules = join(count, "\n", |it| {
        format!(r#"statement{it} = "word{it}" sum ("," sum)* ("{{" statement* "}}" | ";");"#)
    });
    let statement = join(count, " | ", |it| format!("statement{it}"));
    format!(
        r#"start statement; statement = {statement}; {rules}
        sum = term ("+" term)*; term = "n" | "(" sum ")";"#
    )
}
