//! Any bytes as the input of the repository's grammars. The machine and the sprint must agree.

use gramlet::{Outcome, Parser, Tables};
use std::fs;
use std::sync::LazyLock;

/// The blobs that came with the seeds.
static GRAMMARS: LazyLock<Vec<Tables<'static>>> = LazyLock::new(|| {
    let blobs = (0..).map_while(|number| fs::read(format!("seeds/tables/{number}")).ok());
    blobs.map(|blob| Tables::load(blob.leak()).unwrap()).collect()
});

/// The data is a grammar's number in two bytes, the length of chunks less one, and the input.
pub fn compare_methods(data: &[u8]) {
    let &[low, high, chunk_length, ref input @ ..] = data else { return };
    let tables = GRAMMARS[usize::from(u16::from_le_bytes([low, high])) % GRAMMARS.len()];
    let results = |bring: &dyn Fn(&mut Untyped, &mut Vec<String>)| {
        let mut parser = Parser::untyped(tables, vec![0; tables.memory_bytes()]).unwrap();
        let mut results = Vec::new();
        bring(&mut parser, &mut results);
        while let Some(outcome) = parser.finish() {
            results.push(describe(outcome, input));
        }
        results
    };
    let pushed = results(&|parser, results| {
        for &byte in input {
            results.extend(parser.push(byte).map(|outcome| describe(outcome, input)));
        }
    });
    let whole = results(&|parser, results| {
        parser.feed_with(input, |outcome| results.push(describe(outcome, input)));
    });
    let cut = results(&|parser, results| {
        for mut chunk in input.chunks(usize::from(chunk_length) + 1) {
            while let Some(outcome) = parser.feed(&mut chunk) {
                results.push(describe(outcome, input));
            }
        }
    });
    assert_eq!(pushed, whole, "`push` and `feed_with` differ");
    assert_eq!(pushed, cut, "`push` and `feed` differ");
}

type Untyped = Parser<Tables<'static>, Vec<u8>>;

/// A value that is outside its type refuses to print, which panics here.
fn describe(outcome: Outcome<'_, Tables<'_>>, input: &[u8]) -> String {
    match outcome {
        Ok(value) => format!("{value:?}"),
        Err(error) => {
            assert!(error.offset() <= input.len() as u64, "an error lies past the input");
            format!("{:?} at {}, line {}, {error}", error.kind(), error.offset(), error.line())
        }
    }
}
