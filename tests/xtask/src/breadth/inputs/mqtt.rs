//! What clients send to a broker, which is mostly readings in JSON.

use super::list;
use crate::bench::word;
use fastrand::Rng;

pub fn write(random: &mut Rng, bytes: &mut Vec<u8>) -> u32 {
    let topic = string(&list(random.usize(2..=4), "/", || word(random, 3..=9)));
    let member = |random: &mut Rng| format!("\"{}\":{}", word(random, 3..=10), random.u16(..));
    let payload = format!("{{{}}}", list(random.usize(1..=8), ",", || member(random))).into_bytes();
    let id = random.u16(1..).to_be_bytes().to_vec();
    let (kind, parts) = match random.u8(..20) {
        // Level 4, a clean session, and a ping every minute.
        0 => (0x10, vec![string("MQTT"), vec![4, 2, 0, 60], string(&word(random, 8..=20))]),
        1 => (0x82, vec![id, topic, vec![random.u8(0..=1)]]),
        2 | 3 => (0xC0, vec![]),
        4 | 5 => (0x40, vec![id]),
        6..10 => (0x32, vec![topic, id, payload]),
        _ => (0x30 + random.u8(0..=1), vec![topic, payload]),
    };
    let body = parts.concat();
    bytes.push(kind);
    match body.len() {
        length @ ..0x80 => bytes.push(length as u8),
        length => bytes.extend([length as u8 | 0x80, (length >> 7) as u8]),
    }
    bytes.extend(body);
    1
}

fn string(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat()
}
