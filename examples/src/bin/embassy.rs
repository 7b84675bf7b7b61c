//! One Embassy task parses, and sends owned commands to another over a channel. Try
//! `wifi join "home" "key"` in `cargo xtask console --example embassy`.
//!
//! A command borrows its text from the parser, and `into_owned` lets it outlive the next read.
#![no_std]
#![no_main]

mod console {
    gramlet::include_parser!("console");
}

use console::{Error, OwnedCommand, Parser};
use core::fmt::Write;
use embassy_executor::Spawner;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;
use examples::board::{self, AsyncReceiver, Serial};
use gramlet::serial::Reader;

static COMMANDS: Channel<CriticalSectionRawMutex, Result<OwnedCommand, Error>, 4> = Channel::new();

#[embassy_executor::task]
async fn parse(port: AsyncReceiver) {
    let mut reader = Reader::new(Parser::new(), port);
    loop {
        // After an error of the port, the reader has already dropped the damaged command.
        if let Ok(Some(result)) = reader.read_async().await {
            COMMANDS.send(result.map(|command| command.into_owned())).await;
        }
    }
}

#[embassy_executor::main(entry = "board::entry")]
async fn main(spawner: Spawner) {
    let Some((receiver, mut transmitter)) = Serial::take().map(Serial::split) else { return };
    // SAFETY: This is outside any critical section.
    let Ok(task) = parse(unsafe { receiver.into_async() }) else { return };
    spawner.spawn(task);

    _ = writeln!(transmitter, "Gramlet tasks. Try `led 3 on`.");
    loop {
        _ = match COMMANDS.receive().await {
            Ok(command) => writeln!(transmitter, "ok: {command:?}"),
            Err(error) => writeln!(transmitter, "error: {error}"),
        };
    }
}
