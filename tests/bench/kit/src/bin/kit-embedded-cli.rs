//! The console on embedded-cli. The library has no ranges, hex, decimals or choices of words, so the
//! handler has those. It takes a negative number for an option unless `--` comes first.
#![no_std]
#![no_main]

use core::convert::Infallible;
use core::hint::black_box;
use embedded_cli::Command;
use embedded_cli::cli::{Cli, CliBuilder};
use kit::{LINE, Port};

type Console = Cli<Port, Infallible, [u8; LINE], [u8; LINE]>;
type Word<'a> = Option<&'a str>;

rig::entry!({
    static mut CONSOLE: Option<Console> = None;
    // SAFETY: This runs once, and nothing else names the static.
    let console = unsafe { (&raw mut CONSOLE).as_mut_unchecked() };
    let buffers = CliBuilder::default().command_buffer([0; LINE]).history_buffer([0; LINE]);
    let Ok(built) = buffers.writer(Port).prompt("> ").build();
    rig::measure(console.insert(built), |console, input| {
        input.bytes.iter().map(|&byte| key(console, byte)).sum()
    })
});

#[inline(never)]
fn key(console: &mut Console, byte: u8) -> u32 {
    let mut commands = 0;
    let mut processor = Top::processor(|console, command| match accept(command) {
        Some(()) => {
            commands += 1;
            Ok(())
        }
        None => console.writer().write_str("error: wrong value"),
    });
    let Ok(()) = console.process_byte::<Top, _>(byte, &mut processor);
    drop(processor);
    commands
}

#[derive(Command)]
enum Top<'a> {
    /// Show the version.
    Version,
    /// Restart the device.
    Reboot,
    /// Show the state.
    Status,
    /// Store the settings.
    Save,
    /// Switch a LED.
    Led { index: i32, state: &'a str },
    /// Start a PWM output.
    Pwm { channel: i32, freq: &'a str, hz: i32, duty: &'a str, percent: i32 },
    #[command(subcommand)]
    Gpio(Gpio<'a>),
    /// Sample a voltage.
    Adc { read: &'a str, channel: i32, word: Option<&'a str>, samples: Option<i32> },
    #[command(name = "i2c", subcommand)]
    I2c(I2c<'a>),
    #[command(subcommand)]
    Mem(Mem<'a>),
    /// Turn a motor, stop it, or find its end stop.
    Motor {
        motor: i32,
        action: &'a str,
        steps: Option<i32>,
        word: Option<&'a str>,
        speed: Option<i32>,
    },
    /// Set the gains.
    Pid { p: &'a str, i: &'a str, d: &'a str },
    #[command(subcommand)]
    Wifi(Wifi<'a>),
    /// Choose what to log.
    Log { word: &'a str, level: &'a str },
    #[command(subcommand)]
    Config(Config<'a>),
}

#[derive(Command)]
enum Gpio<'a> {
    /// Drive a pin.
    Set { pin: i32, level: &'a str },
    /// Read a pin.
    Get { pin: i32 },
    /// Configure a pin.
    Mode { pin: i32, mode: &'a str },
}

#[derive(Command)]
enum I2c<'a> {
    /// Send bytes.
    Write {
        address: &'a str,
        a: &'a str,
        b: Option<&'a str>,
        c: Option<&'a str>,
        d: Option<&'a str>,
        e: Option<&'a str>,
        f: Option<&'a str>,
        g: Option<&'a str>,
        h: Option<&'a str>,
    },
    /// Receive bytes.
    Read { address: &'a str, count: i32 },
    /// Look for devices.
    Scan,
}

#[derive(Command)]
enum Mem<'a> {
    /// Read a word.
    Peek { address: &'a str },
    /// Write a word.
    Poke { address: &'a str, value: &'a str },
}

#[derive(Command)]
enum Wifi<'a> {
    /// Join a network.
    Join { ssid: &'a str, key: &'a str },
    /// Show the link.
    Status,
}

#[derive(Command)]
enum Config<'a> {
    /// Change a setting.
    Set { name: &'a str, value: i32 },
    /// Show a setting.
    Get { name: &'a str },
}

/// Tests and produces each value.
fn accept(command: Top<'_>) -> Option<()> {
    match command {
        Top::Version | Top::Reboot | Top::Status | Top::Save => Some(()),
        Top::I2c(I2c::Scan) | Top::Wifi(Wifi::Status) => Some(()),
        Top::Led { index, state } => within(index, 0, 7).and(pick(state, &["on", "off", "toggle"])),
        Top::Pwm { channel, freq: "freq", hz, duty: "duty", percent } => {
            within(channel, 0, 3).and(within(hz, 1, 1_000_000)).and(within(percent, 0, 100))
        }
        Top::Gpio(Gpio::Set { pin, level }) => {
            within(pin, 0, 31).and(pick(level, &["low", "high"]))
        }
        Top::Gpio(Gpio::Get { pin }) => within(pin, 0, 31),
        Top::Gpio(Gpio::Mode { pin, mode }) => {
            within(pin, 0, 31).and(pick(mode, &["input", "output", "analog"]))
        }
        Top::Adc { read: "read", channel, word, samples } => {
            within(channel, 0, 15).and(option(word, "samples", samples, 4096))
        }
        Top::I2c(I2c::Write { address, a, b, c, d, e, f, g, h }) => {
            [Some(address), Some(a), b, c, d, e, f, g, h]
                .into_iter()
                .flatten()
                .try_for_each(|it| hex(it, 0xff))
        }
        Top::I2c(I2c::Read { address, count }) => hex(address, 0xff).and(within(count, 1, 255)),
        Top::Mem(Mem::Peek { address }) => hex(address, u32::MAX),
        Top::Mem(Mem::Poke { address, value }) => hex(address, u32::MAX).and(hex(value, u32::MAX)),
        Top::Motor { motor, action: "move", steps, word, speed } => within(motor, 0, 3)
            .and(within(steps?, -100_000, 100_000))
            .and(option(word, "speed", speed, 20_000)),
        Top::Motor { motor, action, steps: None, .. } => {
            within(motor, 0, 3).and(pick(action, &["stop", "home"]))
        }
        Top::Pid { p, i, d } => [p, i, d]
            .into_iter()
            .try_for_each(|it| within(peers::fixed(it.as_bytes(), 3)?, -20_000, 20_000)),
        Top::Wifi(Wifi::Join { ssid, key }) => text(ssid, 32).and(text(key, 32)),
        Top::Log { word: "level", level } => {
            pick(level, &["error", "warn", "info", "debug", "trace"])
        }
        Top::Config(Config::Set { name, value }) => {
            setting(name).and(within(value, -100_000, 100_000))
        }
        Top::Config(Config::Get { name }) => setting(name),
        _ => None,
    }
}

fn within(value: i32, low: i32, high: i32) -> Option<()> {
    (low..=high).contains(&black_box(value)).then_some(())
}

fn option(word: Word<'_>, keyword: &str, value: Option<i32>, high: i32) -> Option<()> {
    word.map_or(Some(()), |word| within(value.filter(|_| word == keyword)?, 1, high))
}

fn pick(word: &str, words: &[&str]) -> Option<()> {
    black_box(words.iter().position(|&it| it == word)).map(drop)
}

fn hex(word: &str, high: u32) -> Option<()> {
    (black_box(u32::from_str_radix(word.strip_prefix("0x")?, 16).ok()?) <= high).then_some(())
}

fn text(word: &str, longest: usize) -> Option<()> {
    (black_box(word).len() <= longest).then_some(())
}

fn setting(name: &str) -> Option<()> {
    text(name, 16).filter(|()| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_'))
}
