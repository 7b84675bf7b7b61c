//! The console on Gramlet's kit.
#![no_std]
#![no_main]

mod console {
    gramlet::include_parser!("console");
}

use core::hint::black_box;
use kit::{LINE, Port};

type Console = gramlet::console::Console<console::Parser, LINE, LINE>;

rig::entry!({
    static mut CONSOLE: Console = Console::new(console::Parser::new(), "> ", console::HELP);
    // SAFETY: This runs once, and nothing else names the static.
    let console = unsafe { (&raw mut CONSOLE).as_mut_unchecked() };
    rig::measure(console, |console, input| input.bytes.iter().map(|&byte| key(console, byte)).sum())
});

#[inline(never)]
fn key(console: &mut Console, byte: u8) -> u32 {
    let mut commands = 0;
    let _ = console.push(byte, &mut Port);
    while let Ok(Some(command)) = console.next_command(&mut Port) {
        black_box(&command);
        commands += 1;
    }
    commands
}
