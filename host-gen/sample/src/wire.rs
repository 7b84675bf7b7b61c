//! Checksums and stuffing, as a sender works them out.

use crc::{Algorithm, NoTable};
use gramlet::Checksum as Sum;
use gramlet_gen::grammar::{Checksum, Crc, Stuffing};
use std::collections::HashMap;
use std::sync::LazyLock;

/// The library wants its parameters to last for ever.
static CRCS: LazyLock<HashMap<Checksum, Algorithm<u32>>> = LazyLock::new(|| {
    let algorithms = Checksum::all().filter_map(|(_, checksum)| {
        let Checksum::Crc(Crc { width, polynomial, initial, is_reflected, flip, check }) = checksum
        else {
            return None;
        };
        let (poly, init, refin, refout) = (polynomial, initial, is_reflected, is_reflected);
        Some((
            checksum,
            Algorithm { width, poly, init, refin, refout, xorout: flip, check, residue: 0 },
        ))
    });
    algorithms.collect()
});

pub fn checksum(checksum: Checksum, bytes: &[u8]) -> u32 {
    let sums = bytes.iter().scan(0_u8, |sum, &byte| {
        *sum = sum.wrapping_add(byte);
        Some(*sum)
    });
    match checksum {
        Checksum::Sum(Sum::Xor8) => bytes.iter().fold(0, |xor, byte| xor ^ byte).into(),
        Checksum::Sum(Sum::Sum8) => sums.last().unwrap_or(0).into(),
        Checksum::Sum(Sum::Fletcher8) => {
            let pair = sums.fold([0_u8; 2], |[_, total], sum| [sum, total.wrapping_add(sum)]);
            u16::from_le_bytes(pair).into()
        }
        Checksum::Crc(_) => crc::Crc::<u32, NoTable>::new(&CRCS[&checksum]).checksum(bytes),
    }
}

/// The frame of these contents, with its delimiter.
pub fn frame(stuffing: Stuffing, contents: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    match stuffing {
        Stuffing::Slip => {
            let mut encoder = slip_codec::SlipEncoder::new(false);
            encoder.encode(contents, &mut frame).expect("a vector takes all bytes");
        }
        Stuffing::Cobs => frame.extend(cobs::encode_vec(contents).into_iter().chain([0])),
    }
    frame
}
