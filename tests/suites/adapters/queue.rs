//! The queue between an interrupt and a reader.

use crate::{LINES, parser};
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, Read};
use gramlet::serial::Reader;
use gramlet::serial::queue::Queue;
use gramlet_tests::form::compile;
use gramlet_tests::outcome::detach;
use serde_json::json;

#[test]
fn every_gap_and_nothing_else_is_marked() {
    let (mut random, mut queue) = (fastrand::Rng::with_seed(1), Queue::<6>::new());
    let (mut sender, mut receiver) = queue.split();
    let (mut sent, mut last, mut is_marked, mut gaps) = (0_u8, 0_u8, false, 0);
    for _ in 0..10_000 {
        if random.bool() {
            sent = sent.wrapping_add(1);
            sender.send(Ok(sent));
            continue;
        }
        match receiver.read() {
            Ok(byte) => {
                assert_eq!(byte != last.wrapping_add(1), is_marked);
                (last, is_marked) = (byte, false);
            }
            Err(nb::Error::Other(ErrorKind::Overrun)) => (is_marked, gaps) = (true, gaps + 1),
            Err(error) => assert_eq!(error, nb::Error::WouldBlock),
        }
    }
    assert!(gaps > 100);
}

#[test]
fn a_full_queue_or_a_fault_drops_only_the_damaged_message() {
    let (blob, mut queue) = (compile(LINES).blob, Queue::<14>::new());
    let (mut sender, receiver) = queue.split();
    let mut reader = Reader::new(parser(&blob), receiver);
    let mut next = || reader.try_read().map(|result| detach(result).unwrap());

    b"set 1\nset 234".iter().for_each(|&byte| sender.send(Ok(byte)));
    assert_eq!(next(), Ok(json!({"level": 1})));
    assert_eq!(next(), Err(ErrorKind::Overrun.into()));
    b"5\nset 6\ns".iter().for_each(|&byte| sender.send(Ok(byte)));
    sender.send(Err(ErrorKind::Parity));
    assert_eq!(next(), Ok(json!({"level": 6})));
    assert_eq!(next(), Err(ErrorKind::Parity.into()));
    b"t 7\nset 8\n".iter().for_each(|&byte| sender.send(Ok(byte)));
    assert_eq!(next(), Ok(json!({"level": 8})));
    assert_eq!(next(), Err(nb::Error::WouldBlock));
}
