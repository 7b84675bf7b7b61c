//! A stuffed frame gives what its contents give as a document. Other people's encoders make the frames.

use crate::for_each_seed;
use fastrand::Rng;
use gramlet::stream::{RawSink, Streaming};
use gramlet::{ErrorKind, Parser, Tables};
use gramlet_forms::forms_at;
use gramlet_tests::case::Case;
use gramlet_tests::delivery::{Delivery, Method};
use gramlet_tests::form::{Form, compile};
use gramlet_tests::outcome::Outcome;
use gramlet_tests::random::{Grammar, damage};
use gramlet_tests::repository;
use gramlet_tests::subject::{Call, Steered, Subject};
use serde_json::json;
use std::path::Path;

#[derive(Clone, Copy, Debug)]
enum Codec {
    Slip,
    Cobs,
}

impl Codec {
    const ALL: [Self; 2] = [Self::Slip, Self::Cobs];

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The frame, with its delimiter.
    fn encode(self, contents: &[u8]) -> Vec<u8> {
        match self {
            Self::Slip => {
                let mut frame = Vec::new();
                slip_codec::SlipEncoder::new(false).encode(contents, &mut frame).unwrap();
                frame
            }
            Self::Cobs => [cobs::encode_vec(contents), vec![0]].concat(),
        }
    }

    /// Where in the frame a byte of the contents is, or else the delimiter.
    fn place(self, contents: &[u8], index: usize) -> usize {
        match contents.get(index) {
            None => self.encode(contents).len() - 1,
            Some(_) => self.encode(&[&contents[..index], b"x"].concat()).len() - 2,
        }
    }

    /// A frame that no encoder writes. Its contents go wrong only after `right`.
    fn break_after(self, right: &[u8], random: &mut Rng) -> (Vec<u8>, usize) {
        match self {
            Self::Slip => {
                let frame = self.encode(right);
                let tail = random.choice([&b"\xDB"[..], b"\xDB\xDB\xDB", b"\xDB\x00a"]).unwrap();
                ([&frame[..frame.len() - 1], tail, b"\xC0"].concat(), frame.len() - 1)
            }
            Self::Cobs => {
                let mut frame = self.encode(&[right, b"x"].concat());
                frame.remove(frame.len() - 2);
                let delimiter = frame.len() - 1;
                (frame, delimiter)
            }
        }
    }

    /// The forms of `tests/grammars/packets.gram` in these frames.
    fn packet_forms(self) -> Vec<Form> {
        let path = repository(&format!("tests/cases/frames_in_{}.case", self.name()));
        forms_at(&path, &Case::load(&path).unwrap().grammar).unwrap()
    }
}

/// What does not depend on the lines: a message, or an error's kind and offset.
type Gist = Result<serde_json::Value, (ErrorKind, usize)>;

fn gists(outcomes: &[Outcome]) -> Vec<Gist> {
    outcomes.iter().map(|it| it.clone().map_err(|error| (error.kind, error.offset))).collect()
}

/// Frames, and what must come of them.
#[derive(Default)]
struct Wire {
    bytes: Vec<u8>,
    expected: Vec<Gist>,
}

impl Wire {
    fn add(&mut self, codec: Codec, document: &Form, contents: &[u8]) {
        if !contents.is_empty() {
            let outcome = document.parser().parse(contents).remove(0);
            let place = |index| self.bytes.len() + codec.place(contents, index);
            let gist = outcome.map_err(|error| (error.kind, place(error.offset)));
            self.expected.push(gist);
        }
        self.bytes.extend(codec.encode(contents));
    }

    /// Gives how many messages were right.
    fn check(&self, forms: &[Form], context: &str, random: &mut Rng) -> usize {
        for form in forms {
            let context = format!("{}, {context}\n< {}", form.name, self.bytes.escape_ascii());
            let whole = form.parser().parse(&self.bytes);
            assert_eq!(gists(&whole), self.expected, "{context}");
            for delivery in [Delivery::pushed(), Delivery::random(random)] {
                let outcomes = form.parser().run(&self.bytes, &delivery);
                assert_eq!(outcomes, whole, "{delivery:?}, {context}");
            }
        }
        self.expected.iter().flatten().count()
    }
}

/// A right packet. Its bytes are often those that are stuffed, or else long runs of others.
fn packet(random: &mut Rng) -> Vec<u8> {
    let rarity = random.choice([1, 4, 1000]).unwrap();
    let bytes = |length: usize, random: &mut Rng| -> Vec<u8> {
        let mut byte = || match random.u32(..rarity) {
            0 => random.choice([0, 0, 1, 0xC0, 0xDB, 0xDC, 0xDD, 0xFF]).unwrap(),
            _ => random.u8(1..),
        };
        (0..length).map(|_| byte()).collect()
    };
    match random.u8(..4) {
        0 => {
            let size = random.choice([0, 245, 500]).unwrap() + random.u16(..20);
            let body = [&size.to_le_bytes()[..], &bytes(size.into(), random)].concat();
            let sum = crc::Crc::<u16>::new(&crc::CRC_16_MODBUS).checksum(&body);
            [&[1][..], &body, &sum.to_le_bytes()].concat()
        }
        1 => [&[2, random.u8(1..=0xDB)][..], &bytes(4, random), &(-6.0_f32).to_le_bytes()].concat(),
        _ => {
            let entries: [&[u8]; 5] = [
                b"2359N!",
                b"\xC0#7",
                b"\xC0\xDB\x00\xC0#255",
                b"\xC0\xDB\xC0#1",
                b"\xC0\xDB\x00\xC0\xDB\xDB\xDB#20",
            ];
            let name = "a".repeat(random.choice([1, 230]).unwrap() + random.usize(..25));
            let entries: Vec<_> =
                (0..random.u8(1..=6)).map(|_| random.choice(entries).unwrap()).collect();
            [b"\x03", name.as_bytes(), b"=", &entries.join(&b","[..])].concat()
        }
    }
}

#[test]
fn packets_keep_their_values_and_the_places_of_their_errors() {
    let text = "import \"packets.gram\"; start packet;";
    let documents = Form::interpreted(&repository("tests/grammars/document.gram"), text).unwrap();
    for codec in Codec::ALL {
        let (forms, mut messages) = (codec.packet_forms(), 0);
        for seed in 0..300 {
            let (random, mut wire) = (&mut Rng::with_seed(seed), Wire::default());
            for _ in 0..8 {
                let mut contents = packet(random);
                let tail = contents.len().saturating_sub(30);
                match random.u8(..8) {
                    0 => contents.clear(),
                    1 => {
                        let right = &contents[..random.usize(..=contents.len())];
                        let (frame, place) = codec.break_after(right, random);
                        wire.expected.push(Err((ErrorKind::Syntax, wire.bytes.len() + place)));
                        wire.bytes.extend(frame);
                        continue;
                    }
                    2..=4 => {
                        contents = [&contents[..tail], &damage(&contents[tail..], random)].concat()
                    }
                    _ => {}
                }
                wire.add(codec, &documents[0], &contents);
            }
            for message in wire.expected.iter_mut().flatten() {
                *message = json!({"Packet": message});
            }
            messages += wire.check(&forms, &format!("{codec:?}, seed {seed}"), random);
        }
        assert!(messages > 800, "only {messages} messages were right, which proves little");
    }
}

#[test]
fn random_grammars_read_frames_as_documents() {
    for_each_seed(100, |seed| {
        let random = &mut Rng::with_seed(seed);
        let grammar = std::iter::repeat_with(|| Grammar::random(random))
            .find(|grammar| grammar.to_string().starts_with("start "))
            .unwrap();
        let (path, text) = (Path::new("random.gram"), grammar.to_string());
        let Ok(documents) = Form::interpreted(path, &text) else { return 0 };
        let (codec, mut wire) = (random.choice(Codec::ALL).unwrap(), Wire::default());
        let framed = text.replacen("start", "messages", 1);
        let framed = framed.replacen(';', &format!(" in {};", codec.name()), 1);
        for _ in 0..30 {
            let sample = grammar.sample(random);
            let contents = if random.bool() { damage(&sample, random) } else { sample };
            // Only a document looks for a byte order mark.
            if !contents.starts_with(b"\xEF") {
                wire.add(codec, &documents[0], &contents);
            }
        }
        wire.check(&Form::interpreted(path, &framed).unwrap(), &framed, random)
    });
}

fn call(parser: &mut dyn Steered, call: Call) -> bool {
    parser.call(call, &mut &[][..], &mut |outcome| panic!("{call:?} gave {outcome:?}"))
}

/// Tests a control after each part of a frame, with the rest of that frame at hand.
fn for_each_interruption(test: impl Fn(&mut dyn Steered, Codec, Method, usize, &[u8])) {
    for codec in Codec::ALL {
        let frame = codec.encode(b"\x03\xC0\xDB\x00\xC0#7");
        for (form, method) in
            codec.packet_forms().iter().flat_map(|it| Method::ALL.map(|m| (it, m)))
        {
            for cut in 0..frame.len() {
                let mut parser = form.parser();
                assert_eq!(parser.bring(method, &frame[..cut]), []);
                assert_eq!(call(&mut *parser, Call::IsIdle), cut == 0);
                test(&mut *parser, codec, method, cut, &frame[cut..]);
                assert!(call(&mut *parser, Call::IsIdle));
            }
        }
    }
}

#[test]
fn after_reset_the_next_byte_starts_a_frame() {
    for_each_interruption(|parser, codec, method, cut, _| {
        call(parser, Call::Reset);
        assert!(call(parser, Call::IsIdle));
        let outcomes = parser.bring(method, &codec.encode(b"\x032400N!"));
        let offset = cut + codec.place(b"\x032400N!", 1);
        assert_eq!(gists(&outcomes), [Err((ErrorKind::Range, offset))]);
    });
}

#[test]
fn discard_drops_the_frame_through_its_delimiter() {
    for_each_interruption(|parser, codec, method, cut, rest| {
        call(parser, Call::Discard);
        assert!(!call(parser, Call::IsIdle));
        let outcomes = parser.bring(method, &[rest, &codec.encode(b"\x032400N!")].concat());
        let offset = cut + rest.len() + codec.place(b"\x032400N!", 1);
        assert_eq!(gists(&outcomes), [Err((ErrorKind::Range, offset))]);
    });
}

#[test]
fn enter_picks_the_rule_of_the_next_frame_that_is_not_empty() {
    for_each_interruption(|parser, codec, method, _, _| {
        parser.enter_rule(1);
        let answer = codec.encode(b"\x01\xC0");
        let input = [&codec.encode(b"")[..], &answer, &answer].concat();
        let outcomes = parser.bring(method, &input);
        assert_eq!(outcomes[0], Ok(json!({"Answer": {"Code": {"code": 0xC0}}})));
        assert!(matches!(outcomes[1..], [Err(_)]), "{outcomes:?}");
    });
}

/// Each stream's bytes, and whether its message was right.
#[derive(Default)]
struct Streams {
    open: Vec<u8>,
    closed: Vec<(Vec<u8>, bool)>,
}

impl RawSink for &mut Streams {
    fn start(&mut self, _: &[u8], _: usize) {}

    fn write(&mut self, bytes: &[u8]) {
        self.open.extend(bytes);
    }

    fn close(&mut self, is_right: bool) {
        self.closed.push((std::mem::take(&mut self.open), is_right));
    }
}

#[test]
fn a_sink_gets_the_contents_and_hears_of_wrong_stuffing() {
    for codec in Codec::ALL {
        let grammar = "packet = size:u16(le) data:stream(size);";
        let blob = compile(&format!("messages packet in {}; {grammar}", codec.name())).blob;
        let tables = Tables::load(&blob).unwrap();
        let random = &mut Rng::with_seed(1);
        for delivery in Delivery::regular() {
            let data = [packet(random), packet(random)].concat();
            let contents = [&(data.len() as u16).to_le_bytes()[..], &data].concat();
            let (broken, _) = codec.break_after(&contents[..10], random);
            let mut streams = Streams::default();
            let memory = Streaming::new(vec![0; tables.memory_bytes()], &mut streams);
            let input = [broken, codec.encode(&contents)].concat();
            let outcomes = Parser::untyped(tables, memory).unwrap().run(&input, &delivery);
            assert!(matches!(outcomes[..], [Err(_), Ok(_)]), "{outcomes:?}");
            assert_eq!(streams.closed, [(data[..8].to_vec(), false), (data, true)]);
        }
    }
}
