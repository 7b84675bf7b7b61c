//! The right messages that a stream is drawn from.

use crate::protocol::Protocol;
use gramlet::{Parser, Tables};
use gramlet_gen::compile::compile;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::source;
use gramlet_sample::{Options, Sampler, Subject};
use std::path::Path;

const LONGEST_MESSAGE: usize = 256;

/// A line or a frame.
pub struct Message {
    pub bytes: Vec<u8>,
    /// What a new parser makes of it. A line of SCPI may hold several commands.
    pub values: Vec<String>,
}

/// A protocol's tables and messages.
pub struct Pool {
    blob: Vec<u8>,
    pub messages: Vec<Message>,
}

impl Pool {
    pub fn new(protocol: &Protocol, size: usize) -> Self {
        let folder =
            if protocol.grammar.starts_with("std:") { "" } else { env!("CARGO_MANIFEST_DIR") };
        let mut sources = Sources::new();
        let file = sources.load(Path::new(folder).join(protocol.grammar)).unwrap();
        let (grammar, input) = source::read(&mut sources, file).unwrap();
        let subject = Subject::new(&grammar, input).unwrap();
        let mut pool = Self { blob: compile(&grammar).unwrap().blob, messages: Vec::new() };

        let (mut messages, mut bytes) = (Vec::new(), Vec::new());
        let mut parser = pool.parser();
        for sample in Sampler::new(&subject, Options::default()) {
            bytes.extend(sample.bytes);
            let is_end = |byte| protocol.terminators.contains(byte);
            if !protocol.terminators.is_empty() && !bytes.last().is_some_and(is_end) {
                continue;
            }
            let (bytes, mut values) = (std::mem::take(&mut bytes), Vec::new());
            parser.feed_with(&bytes, |result| values.push(format!("{:?}", result.unwrap())));
            if !values.is_empty() && bytes.len() <= LONGEST_MESSAGE && (protocol.sends)(&bytes) {
                messages.push(Message { bytes, values });
            }
            if messages.len() == size {
                break;
            }
        }
        assert_eq!(messages.len(), size, "{} has too few messages", protocol.name);
        drop(parser);
        pool.messages = messages;
        pool
    }

    pub fn parser(&self) -> Parser<Tables<'_>, Vec<u8>> {
        let tables = Tables::load(&self.blob).unwrap();
        Parser::untyped(tables, vec![0; tables.memory_bytes()]).unwrap()
    }
}
