//! Sets the console kit beside embedded-cli, on the same commands and keys.

use super::{rig, rust_images};
use crate::firmware;
use crate::install::{self, Tool};
use crate::page::{markdown, replace_table};
use anyhow::{Result, ensure};
use gramlet_measure::{Build, Core, Footprint};

/// Each command but `help`, which both libraries answer themselves.
const COMMANDS: &str = "version\rreboot\rstatus\rsave\rled 3 on\rpwm 0 freq 20000 duty 35\r\
    gpio set 4 high\rgpio get 4\rgpio mode 4 analog\radc read 2 samples 64\r\
    i2c write 0x48 0x01 0xA0\ri2c read 0x48 2\ri2c scan\rmem peek 0x2000\rmem poke 0x2000 0xFF\r\
    motor 1 move 1200 speed 400\rmotor 1 stop\rmotor 1 home\rpid 1.5 0.25 4\r\
    wifi join \"home\" \"a b\"\rwifi status\rlog level warn\rconfig set gain 7\rconfig get gain\r";

/// Help, three mistakes, and then three right commands: by completion, history and editing.
const KEYS: &str = "help\rhelp gpio\rblink\rled 9 on\rled\rvers\t\r\x1b[A\rsxve\x1b[D\x1b[D\x08a\r";

#[derive(clap::Args)]
pub struct Options {
    /// Write the figures to docs/console.md
    #[arg(long)]
    record: bool,
}

pub fn run(options: &Options) -> Result<()> {
    install::tools([Tool::Qemu])?;
    let mut rows = Vec::new();
    for core in [Core::M0, Core::M3] {
        let empty = Footprint::of(&rust_images::empty(Build::Size, core)?)?;
        let folder = firmware::compile("kit", core.rust_target(), Build::Size.opt_level(), &[])?;
        let mut costs = Vec::new();
        for (name, binary) in [("Gramlet", "kit-gramlet"), ("embedded-cli", "kit-embedded-cli")] {
            let image = folder.join(binary);
            let reading = gramlet_measure::run(
                &image,
                core,
                None,
                [COMMANDS, KEYS].concat().as_bytes(),
                &rig::COUNTING,
            )?;
            let commands = COMMANDS.matches('\r').count() as u32 + 3;
            ensure!(
                reading.digest == commands,
                "{name} took {} of {commands} commands",
                reading.digest
            );
            let Footprint { flash, static_ram: state } = Footprint::of(&image)?.beyond(empty);
            let figures = [flash, state + reading.stack, reading.stack].map(|it| it.to_string());
            rows.push([&[name, core.title()].map(String::from)[..], &figures].concat());
            costs.push((flash, state + reading.stack));
        }
        let [ours, theirs] = [costs[0], costs[1]];
        ensure!(
            ours.0 < theirs.0 && ours.1 < theirs.1,
            "the kit takes {ours:?}, and embedded-cli {theirs:?}"
        );
    }
    let table = markdown(["console", "processor", "flash", "RAM", "of which stack"], 2, rows);
    println!("{table}");
    if options.record { replace_table("docs/console.md", "the consoles", &table) } else { Ok(()) }
}
