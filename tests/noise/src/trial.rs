//! One damaged stream, and the count of what comes of it.

use crate::pool::Pool;
use crate::protocol::Protocol;
use fastrand::Rng;

/// How often each message of the pool is sent, on average.
const REPEATS: usize = 200;

/// One message in so many is damaged.
const DAMAGE_ODDS: u8 = 10;

/// Counts of messages.
#[derive(Debug, Default)]
pub struct Tally {
    pub intact: usize,
    /// The intact ones that gave their own values.
    pub delivered: usize,
    pub lost_after_terminator: usize,
    /// Results whose value neither the message at hand had, nor the one before it.
    pub wrong: usize,
}

/// Sends this many messages to one parser, which is never reset.
pub fn run(protocol: &Protocol, count: usize) -> Tally {
    let pool = Pool::new(protocol, count / REPEATS);
    let random = &mut Rng::with_seed(1);
    let (mut parser, mut tally) = (pool.parser(), Tally::default());
    let (mut earlier_bytes, mut earlier_values) = (Vec::new(), &[][..]);
    for _ in 0..count {
        let message = &pool.messages[below(pool.messages.len(), random)];
        let mut bytes = message.bytes.clone();
        if random.u8(..DAMAGE_ODDS) == 0 {
            (0..random.u8(1..=3)).for_each(|_| damage(&mut bytes, &message.bytes, random));
        }

        let mut values = Vec::new();
        let (head, tail) = bytes.split_at(below(bytes.len() + 1, random));
        for chunk in [head, tail] {
            parser
                .feed_with(chunk, |result| values.extend(result.ok().map(|it| format!("{it:?}"))));
        }

        let was_sent = |value| message.values.contains(value) || earlier_values.contains(value);
        tally.wrong += values.iter().filter(|it| !was_sent(it)).count();
        if bytes == message.bytes {
            tally.intact += 1;
            if values.ends_with(&message.values) {
                tally.delivered += 1;
            } else if earlier_bytes.last().is_some_and(|it| protocol.terminators.contains(it)) {
                let (name, earlier, lost) =
                    (protocol.name, earlier_bytes.escape_ascii(), bytes.escape_ascii());
                assert!(!protocol.is_promised(), "{name}: `{lost}` was lost after `{earlier}`");
                tally.lost_after_terminator += 1;
            }
        }
        (earlier_bytes, earlier_values) = (bytes, &message.values);
    }
    tally
}

/// Flips a bit, drops a byte, or inserts one. Bytes of the `original` mean most to its grammar.
fn damage(bytes: &mut Vec<u8>, original: &[u8], random: &mut Rng) {
    let place = below(bytes.len().max(1), random);
    match random.u8(..6) {
        0 | 1 if !bytes.is_empty() => bytes[place] ^= 1 << random.u8(..8),
        2 | 3 if !bytes.is_empty() => _ = bytes.remove(place),
        4 => bytes.insert(place, original[below(original.len(), random)]),
        _ => bytes.insert(place, random.u8(..)),
    }
}

/// Drawing a `usize` would give other figures on another word size.
fn below(bound: usize, random: &mut Rng) -> usize {
    random.u32(..bound as u32) as usize
}
