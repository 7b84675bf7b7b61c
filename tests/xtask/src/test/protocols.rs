//! Talks to the examples of the ready-made grammars through an emulated UART.

use super::transcript::converse;
use crate::console::LEAVE;
use crate::receiver::{packet, sentence};
use anyhow::Result;
use duct::Expression;

pub fn gnss(emulator: &Expression) -> Result<()> {
    let mut solution = [0; 92];
    solution[21] = 1;
    let position = [-1_223_456_789, -5, 0, 12_345].map(i32::to_le_bytes);
    solution[24..40].copy_from_slice(position.as_flattened());
    let fix = "GNGGA,101500.00,4807.038,N,01131.00000301,W,4,18,0.6,-0.75,M,46.9,M,,";
    converse(
        emulator,
        &[
            (sentence("GPGGA,,,,,,0,,,,,,,,"), &["GGA no fix"]),
            (sentence(fix), &["GGA 48.1173000, -11.5166667 at -0.750 m"]),
            (sentence("GPGSV,1,1,00"), &[]),
            (b"$GPGGA,1015".to_vec(), &["error: …"]),
            (sentence("GPGGA,,,,,,0"), &["GGA no fix"]),
            (b"\xD3\x00\x02\x3E\xD0\xA4\xE0\x00".to_vec(), &["RTCM 1005"]),
            (packet([0x01, 0x07], &solution), &["PVT -0.0000005, -122.3456789 at 12.345 m"]),
        ],
    )
}

pub fn at_device(emulator: &Expression) -> Result<()> {
    converse(
        emulator,
        &[
            ("ATE0\r", &["OK"]),
            ("at+led=2, 75;+NAME=\"a;b\"\r\n", &["OK"]),
            // The first command of a wrong line does not run.
            ("AT+LED=0,10;+LED=4,10\r", &["ERROR"]),
            ("AT+LED?\r", &["+LED: 0,0", "+LED: 1,0", "+LED: 2,75", "+LED: 3,0", "OK"]),
            ("AT+LED=?;+NAME?\r", &["+LED: (0-3),(0-100)", "+NAME: \"a;b\"", "OK"]),
            ("ATZ+NAME?\r", &["+NAME: \"\"", "OK"]),
            ("ATI\r", &["Gramlet lamp"]),
        ],
    )
}

pub fn modem(emulator: &Expression) -> Result<()> {
    converse(
        emulator,
        &[
            ("", &["AT+CSQ"]),
            ("AT+CSQ\r\r\n+CSQ: 17,99\r\n", &["# -79 dBm"]),
            ("\r\n+CMTI: \"SM\",4\r\n\r\nOK\r\n", &["# a text is stored at 4", "AT+COPS?"]),
            ("+IPD,1,4:OK\r\n", &["# link 1 got [4F, 4B, 0D, 0A]"]),
            ("\r\n+COPS: 0,0,\"North, South\",7\r\n", &["# network: North, South"]),
            ("\r\nOK\r\n\r\n+CSQ: 300,0\r\n", &["AT+CSQ", "# error: …"]),
            ("\r\n+CME ERROR: 10\r\n", &["# refused", "AT+COPS?"]),
            ("\r\nRING\r\n", &["# Ring"]),
        ],
    )
}

pub fn gcode(emulator: &Expression) -> Result<()> {
    converse(
        emulator,
        &[
            ("; a comment\n%\n", &[]),
            ("G1 X7.5E3 Y-.25 ; first\n", &["ok X7.500000 Y-0.250000 Z0.000000"]),
            ("z.35 g91(lift)x1\r\n", &["ok X8.500000 Y-0.250000 Z0.350000"]),
            ("G90 G28 X0\n", &["error: the machine cannot do that"]),
            ("N16777217 G1 X2*87\n", &["error: column 17: the checksum does not match"]),
            ("N16777217 G1 X2*86\n", &["ok X10.500000 Y-0.250000 Z0.350000"]),
            ("M117 2*3 at X5\n", &["ok X10.500000 Y-0.250000 Z0.350000 2*3 at X5"]),
        ],
    )
}

pub fn config(emulator: &Expression) -> Result<()> {
    let pump = r#"{"limits": [1.5, -2e1], "notes": [{"name": 1}],
                   "network": {"host": "hub"}, "name": "3\" pump"}"#;
    let active = r#"active: Some(OwnedConfig { name: "3\" pump", baud: 115200, echo: false, network: OwnedNetwork { host: "hub", port: 1883 }, limits: [1500, -20000] })"#;
    let fan =
        r#"{"name":"fan","baud":9600,"echo":true,"network":{"port":1,"host":""},"limits":[]}"#;
    let replaced = r#"active: Some(OwnedConfig { name: "fan", baud: 9600, echo: true, network: OwnedNetwork { host: "", port: 1 }, limits: [] })"#;
    let document = |text: &str| [text.as_bytes(), &[LEAVE]].concat();
    converse(
        emulator,
        &[
            (document(r#"{"name": "pump"}"#), &["error: line 1, …", "active: None"]),
            (document(pump), &[active]),
            (document("{\n\"baud\": 300}"), &["error: line 2, column 9: …", active]),
            (document(fan), &[replaced]),
        ],
    )
}

pub fn spoken(emulator: &Expression) -> Result<()> {
    let endless = format!("switch off lamp{}\n", " and fan".repeat(20));
    converse(
        emulator,
        &[
            ("switch on lamp and fan in kitchen\r\n", &["readings: 3"]),
            ("switch on oven\n", &[r#"error: expected "lamp" "fan" "heater""#]),
            (&endless, &["error: the input needs more memory than the arena has"]),
            ("switch off heater\n", &["readings: 1"]),
        ],
    )
}
