//! What a sink hears of counted streams.

use crate::instrument::{self, Command};
use gramlet::stream::Sink;
use gramlet_tests::delivery::{Delivery, Method};
use gramlet_tests::subject::Subject;
use gramlet_tests::tracer::Tracer;

mod upload {
    gramlet::include_parser!("upload");
}

const FILE: &str = r#"start {"File":{"name":null,"n":2,"data":2,"version":null}}"#;

/// Checks the calls and the number of right messages, however the input is brought.
fn check(input: &[u8], calls: &[&str], messages: usize) {
    let mut parser = upload::Parser::new(Tracer::default());
    for delivery in Delivery::regular().chain((1..input.len()).map(Delivery::cut_at)) {
        let outcomes = parser.run(input, &delivery);
        assert_eq!(parser.sink().take(), calls, "{delivery:?}");
        assert_eq!(outcomes.iter().flatten().count(), messages, "{delivery:?}");
    }
}

#[test]
fn a_sink_gets_the_fields_so_far_then_the_data_then_the_end() {
    let named = r#"start {"File":{"name":"a","n":0,"data":0,"version":null}}"#;
    check(
        b"Fa:\0\0\0\0\x01\x9cF:\x02\0\0\0\x01\x02\x07\x46",
        &[named, "end", FILE, r"0 gets \x01\x02", "end"],
        2,
    );
}

#[test]
fn each_stream_of_a_message_starts_anew() {
    let first = r#"start {"Pair":{"head":2,"mark":false,"tail":null}}"#;
    let second = r#"start {"Pair":{"head":2,"mark":true,"tail":1}}"#;
    let both = [first, "0 gets ab", second, "0 gets c"];
    check(b"Pab,!#cyPab,!#cn", &[&both[..], &["end"], &both, &["abort"]].concat(), 1);
}

#[test]
fn a_wrong_or_unfinished_message_is_aborted_once() {
    check(b"F:\x02\0\0\0ab\x07\x00", &[FILE, "0 gets ab", "abort"], 0);
    check(b"F:\x02\0\0\0a", &[FILE, "0 gets a", "abort"], 0);
    check(b"F?", &[], 0);
    for control in [upload::Parser::<Tracer>::reset, upload::Parser::<Tracer>::discard] {
        let mut parser = upload::Parser::new(Tracer::default());
        parser.bring(Method::Feed, b"F:\x02\0\0\0a");
        control(&mut parser);
        control(&mut parser);
        parser.bring(Method::Feed, b"b");
        assert_eq!(parser.sink().take(), [FILE, "0 gets a", "abort"]);
    }
}

/// Keeps nothing but a sum and the number of slices.
#[derive(Default)]
struct Totals {
    sum: u32,
    slices: u32,
}

impl Sink<instrument::Definition> for Totals {
    fn start(&mut self, _: Command<'_>) {
        *self = Self::default();
    }

    fn write(&mut self, bytes: &[u8]) {
        self.sum += bytes.iter().copied().map(u32::from).sum::<u32>();
        self.slices += 1;
    }

    fn abort(&mut self) {
        panic!("the block is right");
    }
}

#[test]
fn a_megabyte_passes_through_a_parser_of_under_200_bytes() {
    let mut parser = instrument::Parser::new(Totals::default());
    assert!(size_of_val(&parser) < 200);
    let block: Vec<u8> = (0..=u8::MAX).cycle().take(1 << 20).collect();
    let mut lengths = Vec::new();
    for chunk in [&b"TRAC:DATA #71048576"[..], &block, b"\n"].concat().chunks(4096) {
        parser.feed_with(chunk, |result| match result {
            Ok(Command::SetTrace { data, .. }) => lengths.push(data),
            other => panic!("{other:?}"),
        });
    }
    assert_eq!(lengths, [1 << 20]);
    assert_eq!(parser.sink().sum, 4096 * (0..=255).sum::<u32>());
    assert!(parser.sink().slices < 300, "the data comes in slices of the chunks");
}
