//! `serial::Reader` on every kind of port.

mod port;
mod queue;

use embedded_hal_nb::nb;
use embedded_io::ErrorKind;
use gramlet::serial::Reader;
use gramlet::{Parser, Tables};
use gramlet_tests::case::Case;
use gramlet_tests::form::{compile, compile_at};
use gramlet_tests::outcome::{Outcome, detach};
use gramlet_tests::subject::Subject;
use port::{Event, Port};
use serde_json::{Value, json};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

const LINES: &str = r#"messages line until EOL; line = "set " level:u16;"#;

type Untyped<'t> = Parser<Tables<'t>, Vec<u8>>;

/// A result, or `None` for an error of the port.
type Reading = Option<Outcome>;

fn parser(blob: &[u8]) -> Untyped<'_> {
    let tables = Tables::load(blob).unwrap();
    Parser::untyped(tables, vec![0; tables.memory_bytes()]).unwrap()
}

fn blocking(blob: &[u8], port: Port) -> Vec<Reading> {
    let mut reader = Reader::new(parser(blob), port);
    let next = || reader.read().map(|it| it.map(detach)).transpose().map(Result::ok);
    std::iter::from_fn(next).collect()
}

/// Drops the future each time that it has been pending `patience` times. Also gives how often that was.
fn impatient(blob: &[u8], port: Port, patience: usize) -> (Vec<Reading>, usize) {
    let mut reader = Reader::with_chunk(parser(blob), port, [0; 7]);
    let (mut readings, mut drops) = (Vec::new(), 0);
    let mut context = Context::from_waker(Waker::noop());
    loop {
        let mut future = pin!(reader.read_async());
        match (0..patience).map(|_| future.as_mut().poll(&mut context)).find(Poll::is_ready) {
            Some(Poll::Ready(Ok(None))) => return (readings, drops),
            Some(Poll::Ready(result)) => readings.push(result.ok().flatten().map(detach)),
            _ => drops += 1,
        }
    }
}

fn polled(blob: &[u8], port: Port) -> Vec<Reading> {
    let (mut reader, mut readings) = (Reader::new(parser(blob), port), Vec::new());
    loop {
        match reader.try_read().map(detach) {
            Err(nb::Error::WouldBlock) if reader.port.is_spent() => break,
            Err(nb::Error::WouldBlock) => {}
            result => readings.push(result.ok()),
        }
    }
    readings.into_iter().chain(reader.parser.end().into_iter().map(Some)).collect()
}

/// The messages of every adapter, with `null` for an error of the port.
fn messages(grammar: &str, events: &[Event]) -> Vec<Value> {
    let (blob, port) = (compile(grammar).blob, Port::new(events));
    let readings = blocking(&blob, port.clone());
    assert_eq!(readings, impatient(&blob, port.clone(), 1).0);
    assert_eq!(readings, polled(&blob, port));
    readings.into_iter().map(|it| it.map_or(Value::Null, Result::unwrap)).collect()
}

#[test]
fn every_adapter_gives_every_case_its_results_wherever_a_future_is_dropped() {
    let mut inputs = 0;
    for case in Case::paths().iter().map(|path| Case::load(path).unwrap()) {
        if case.examples.is_empty() {
            continue;
        }
        let blob = compile_at(&case.path, &case.grammar, Default::default()).unwrap().blob;
        for input in case.examples.iter().map(|example| &example.input) {
            let expected = Vec::from_iter(parser(&blob).parse(input).into_iter().map(Some));
            for size in [1, 3, 64] {
                let place = format!("{}: {} by {size}", case.path.display(), input.escape_ascii());
                let chunks = input.chunks(size).flat_map(|it| [Event::Pause, Event::Bytes(it)]);
                let port = Port::new(&Vec::from_iter(chunks.chain([Event::Pause])));
                assert_eq!(blocking(&blob, port.clone()), expected, "{place}");
                assert_eq!(polled(&blob, port.clone()), expected, "{place}");
                assert_eq!(impatient(&blob, port.clone(), 2).0, expected, "{place}");
                let pauses = input.len().div_ceil(size) + 1;
                assert_eq!(impatient(&blob, port, 1), (expected.clone(), pauses), "{place}");
            }
            inputs += 1;
        }
    }
    assert!(inputs > 100);
}

#[test]
fn an_overrun_anywhere_in_a_message_drops_that_message_alone() {
    let damaged = b"set 12345";
    for start in 0..damaged.len() {
        for end in start + 1..=damaged.len() {
            let events = [
                Event::Bytes(b"set 1\n"),
                Event::Bytes(&damaged[..start]),
                Event::Fault(ErrorKind::Other),
                Event::Bytes(&damaged[end..]),
                Event::Bytes(b"\nset 2\n"),
            ];
            let expected = [json!({"level": 1}), Value::Null, json!({"level": 2})];
            assert_eq!(messages(LINES, &events), expected, "without {start}..{end}");
        }
    }
}

#[test]
fn an_overrun_in_a_packet_hunts_for_the_next() {
    let grammar = r#"messages packet; packet = "$" level:u16 "*";"#;
    let events = [Event::Bytes(b"$12"), Event::Fault(ErrorKind::Other), Event::Bytes(b"5*$6*")];
    assert_eq!(messages(grammar, &events), [Value::Null, json!({"level": 6})]);
}

#[test]
fn a_timeout_keeps_the_message() {
    let blob = compile(LINES).blob;
    for kind in [ErrorKind::TimedOut, ErrorKind::Interrupted] {
        let port = Port::new(&[Event::Bytes(b"set 1"), Event::Fault(kind), Event::Bytes(b"2\n")]);
        let expected = [None, Some(Ok(json!({"level": 12})))];
        assert_eq!(blocking(&blob, port.clone()), expected);
        assert_eq!(impatient(&blob, port, 1).0, expected);
    }
}
