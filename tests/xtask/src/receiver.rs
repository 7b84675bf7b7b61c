//! Makes the frames of a GNSS receiver, and plays a recording to the example receiver on an emulated board.

use crate::board;
use anyhow::Result;
use duct::Expression;

/// More than the grammar's longest packet, so that a packet cut short cannot swallow what follows.
const PADDING: [u8; 4200] = [b'\n'; 4200];

/// Returns what the receiver prints for `recording`, less its greeting.
pub fn play(emulator: &Expression, recording: &[u8]) -> Result<Vec<String>> {
    // The receiver never ends, so we mark the end with a packet that no real device sends.
    let input = [recording, &PADDING, &packet([0x05, 0x01], &[254, 237])].concat();
    let lines = board::exchange(emulator, input, Some("UBX ACK class 254 id 237"))?;
    Ok(lines.into_iter().skip(1).collect())
}

/// An NMEA sentence with its checksum.
pub fn sentence(body: &str) -> Vec<u8> {
    let checksum = body.bytes().fold(0, |checksum, byte| checksum ^ byte);
    format!("${body}*{checksum:02X}\r\n").into_bytes()
}

/// A UBX packet with its length and checksum.
pub fn packet(class_and_id: [u8; 2], payload: &[u8]) -> Vec<u8> {
    let body = [&class_and_id, &(payload.len() as u16).to_le_bytes(), payload].concat();
    let checksum = body.iter().fold([0u8; 2], |[first, second], &byte| {
        let first = first.wrapping_add(byte);
        [first, second.wrapping_add(first)]
    });
    [b"\xB5\x62", &body[..], &checksum].concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_packet_has_its_length_and_checksum() {
        let acknowledgement = super::packet([0x05, 0x01], &[0x06, 0x01]);
        assert_eq!(acknowledgement, b"\xB5\x62\x05\x01\x02\x00\x06\x01\x0F\x38");
    }
}
