//! Errors keep their place past 4 GiB. Blocks of data, which cost nothing by the byte, lead there.

use crate::instrument::{Command, Definition, Parser};
use gramlet::stream::Sink;
use gramlet_tests::delivery::{Delivery, Method};
use gramlet_tests::outcome::Failure;
use gramlet_tests::subject::Subject;

const FOUR_GIB: usize = 1 << 32;

/// The blocks that lead up to a place.
const BLOCKS: usize = 5;

struct Drain;

impl Sink<Definition> for Drain {
    fn start(&mut self, _: Command<'_>) {}

    fn write(&mut self, _: &[u8]) {}

    fn abort(&mut self) {
        panic!("the block is right");
    }
}

/// A parser that has taken `offset` bytes, as blocks that each end in `terminator`.
fn parser_at(offset: usize, terminator: &[u8]) -> Parser<Drain> {
    let (mut parser, data) = (Parser::new(Drain), vec![0; 16 << 20]);
    for block in 0..BLOCKS {
        let length = (offset + block) / BLOCKS - ":TRAC:DATA #9123456789;".len();
        let header = format!(":TRAC:DATA #9{length:09}");
        let chunks = (0..length).step_by(data.len()).map(|it| &data[..data.len().min(length - it)]);
        for chunk in [header.as_bytes()].into_iter().chain(chunks).chain([terminator]) {
            assert!(parser.bring(Method::FeedWith, chunk).iter().all(Result::is_ok));
        }
    }
    parser
}

#[test]
fn offsets_go_on_wherever_the_edge_falls() {
    let input = b"*RST\r\n*ESE  256\r\nSOUR:VOLT 1 A\n*CLS\n*ESE";
    let at_start = Parser::new(Drain).parse(input);
    assert_eq!(at_start.iter().filter(|it| it.is_err()).count(), 3);
    let chunked = [Method::Feed, Method::Advance].map(|method| Delivery(vec![(method, 3)]));
    for delivery in [Delivery::whole(), Delivery::pushed()].iter().chain(&chunked) {
        for base in FOUR_GIB - input.len()..=FOUR_GIB {
            let moved = |it: Failure| Failure {
                offset: it.offset + base,
                line: it.line + BLOCKS as u32,
                ..it
            };
            let expected = Vec::from_iter(at_start.iter().cloned().map(|it| it.map_err(moved)));
            assert_eq!(parser_at(base, b"\n").run(input, delivery), expected, "{delivery:?}");
        }
    }
}

#[test]
fn columns_wrap() {
    let error = parser_at(FOUR_GIB + 100, b";").parse(b"*ESE 256\n").remove(0).unwrap_err();
    assert_eq!((error.offset, error.line, error.column), (FOUR_GIB + 105, 1, 106));
}
