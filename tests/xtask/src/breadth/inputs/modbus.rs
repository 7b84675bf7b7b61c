//! What a client sends that polls its servers, and now and then writes to one.

use crc::{CRC_16_MODBUS, Crc};
use fastrand::Rng;

const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_MODBUS);

pub fn write(random: &mut Rng, bytes: &mut Vec<u8>) -> u32 {
    let (address, registers) = (random.u16(..1000).to_be_bytes(), random.u8(1..=16));
    let (function, rest) = match random.u8(..10) {
        0 => (0x06, random.u16(..).to_be_bytes().to_vec()),
        1 | 2 => {
            let values = (0..2 * registers).map(|_| random.u8(..));
            (0x10, [0, registers, 2 * registers].into_iter().chain(values).collect())
        }
        _ => (random.u8(0x03..=0x04), vec![0, registers]),
    };
    let frame = [&[random.u8(1..=8), function], &address, &rest[..]].concat();
    bytes.extend(&frame);
    bytes.extend(CRC.checksum(&frame).to_le_bytes());
    1
}
