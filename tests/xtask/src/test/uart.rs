//! Talks to the console, the calculator and the receiver through an emulated UART.

use super::transcript::compare;
use crate::board;
use crate::console::LEAVE;
use crate::receiver::{self, packet, sentence};
use anyhow::Result;
use duct::Expression;

/// What is typed, and what the terminal then shows. The three line ends all occur.
const CONVERSATION: &[(&str, &[&str])] = &[
    ("led 3 on\r", &["> led 3 on", "ok: LED 3 On"]),
    ("led 9 on\r\n", &["> led 9 on", "      ^ expected a number in 0..=7"]),
    ("led  7  toggle\n", &["> led  7  toggle", "ok: LED 7 Toggle"]),
    ("\r", &[">"]),
    ("blink\r", &["> blink", "  ^ expected …"]),
    ("led 3\r", &["> led 3", "       ^ expected …"]),
    ("pid 1.5 -.25 2\r", &["> pid 1.5 -.25 2", "ok: Pid { p: 1500, i: -250, d: 2000 }"]),
    (
        "i2c write 0x48 0x01 0xA0\r",
        &["> i2c write 0x48 0x01 0xA0", "ok: I2cWrite { address: 72, data: [1, 160] }"],
    ),
    (
        "wifi join \"home\" \"a b\"\r",
        &[r#"> wifi join "home" "a b""#, r#"ok: WifiJoin { ssid: "home", key: "a b" }"#],
    ),
    // The input ends without a line end.
    ("save", &["> save", "ok: Save", ">"]),
];

pub fn console(emulator: &Expression) -> Result<()> {
    let typed = CONVERSATION.iter().flat_map(|(typed, _)| typed.bytes()).chain([LEAVE]);
    let shown = CONVERSATION.iter().flat_map(|(_, shown)| shown.iter().copied());
    let lines = board::exchange(emulator, typed.collect(), None)?;
    compare(&lines, &["Gramlet console.…"].into_iter().chain(shown).collect::<Vec<_>>())
}

pub fn calculator(emulator: &Expression) -> Result<()> {
    let (brackets, flood) = ("(".repeat(50), "(".repeat(1000));
    let typed = format!("2 * (3 + 4)\r{brackets}\r{flood}\r-7 - -2\r65536*65536\r1 +\r6|1&3");
    let typed = typed.bytes().chain([LEAVE]).collect();
    let mut lines = board::exchange(emulator, typed, None)?;
    lines.retain(|line| !line.starts_with(['>', 'G']));
    let too_deep = format!("{:14}^ expected no more than 12 levels of nesting", "");
    let (too_long, overflow) = ("the line is too long…", "that does not fit in 32 bits");
    compare(&lines, &["= 14", &too_deep, too_long, "= -5", overflow, "     ^ expected …", "= 7"])
}

pub fn receiver(emulator: &Expression) -> Result<()> {
    let mut damaged_packet = packet([0x01, 0x07], b"position");
    damaged_packet[8] ^= 1;
    let cases = [
        (
            sentence("GPZDA,201530.00,04,07,2002,00,00"),
            "NMEA ZDA year 2002 month 7 day 4 at 20:15:30",
        ),
        (sentence("GNZDA,,,,,,"), "NMEA ZDA"),
        (packet([0x05, 0x01], &[6, 1]), "UBX ACK class 6 id 1"),
        (b"\0noise\xFF".to_vec(), "error: …"),
        (sentence("HEHDT,274.07,T"), "NMEA HDT heading 274.07"),
        (b"$HEHDT,274.07,T*00\r\n".to_vec(), "error: …"),
        (packet([0x01, 0x07], &sentence("HEHDT,1.0,T")), "UBX other, 17 bytes"),
        (damaged_packet, "error: …"),
        (sentence("GPGLL,4916.45,N,12311.12,W,225444,A"), "NMEA other"),
        // The parser hunts after an error, so the padding that follows adds none.
        (sentence("HEHDT,361.0,T"), "error: …"),
    ];
    let (frames, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    compare(&receiver::play(emulator, &frames.concat())?, &expected)
}
