//! Any bytes as a blob with a right CRC. Whatever loads is run.

use gramlet::blob::CRC;
use gramlet::general::{self, Edge, Paths};
use gramlet::tables::{Memory, ProgramSource};
use gramlet::tokens::{self, TokenId, Tree};
use gramlet::{Parser, Tables};
use std::fmt::{Debug, Write};

mod device {
    gramlet::include_parser!("device");
}

/// The words of a general parser's arena.
const ARENA: usize = 4096;

/// The data is the length of an input in one byte, that input, and a blob without its CRC.
pub fn load_and_run(data: &[u8]) {
    let Some((&length, rest)) = data.split_first() else { return };
    let Some((input, covered)) = rest.split_at_checked(length.into()) else { return };
    let blob = [covered, &CRC.checksum(covered).to_le_bytes()].concat();
    let token_ids = Vec::from_iter(input.iter().map(|&byte| TokenId(byte.into())));
    match Tables::load(&blob) {
        Ok(tables) => {
            let mut parser = Parser::untyped(tables, vec![0; tables.memory_bytes()]).unwrap();
            run_bytes(&mut parser, input);
            parser.enter(input.len() % 4);
            run_bytes(&mut parser, input);
        }
        Err(error) => print(error),
    }
    if let Ok(mut parser) = device::Parser::with_tables(&blob) {
        run_bytes(&mut parser, input);
        parser.feed_with(input, |outcome| outcome.iter().for_each(hold_to_promises));
    }
    if let Ok(tables) = tokens::Tables::load(&blob) {
        run_tokens(tables, &token_ids);
    }
    if let Ok(tables) = general::Tables::load(&blob) {
        run_automata(tables, &token_ids);
    }
}

/// A value that the blob lies about may refuse to print.
fn print(value: impl Debug) {
    let _ = write!(String::new(), "{value:?}");
}

fn hold_to_promises(message: &device::Message<'_>) {
    match message {
        device::Message::Command(device::Command::Led { index, .. }) => assert!(*index <= 7),
        device::Message::Command(device::Command::Name { name }) => assert!(name.len() <= 8),
        _ => {}
    }
}

fn run_bytes<S: ProgramSource, M: Memory>(parser: &mut Parser<S, M>, input: &[u8])
where
    for<'a> S::Message<'a>: Debug,
{
    parser.feed_with(input, |outcome| print(outcome));
    for &byte in input {
        print(parser.push(byte));
    }
    print(parser.is_idle());
    parser.discard();
    for mut chunk in input.chunks(3) {
        while parser.feed(&mut chunk).is_some() {}
    }
    while parser.finish().is_some() {}
}

fn run_tokens(tables: tokens::Tables<'_>, input: &[TokenId]) {
    print((tables.words().count(), tables.rules().count()));
    let mut parser = tokens::Parser::new(tables, vec![0; tables.memory_words()]).unwrap();
    let mut tree = Tree::new(vec![0; tables.frames()]);
    parser.enter(input.len() as u16 % 4);
    for &token in input {
        let is_expected = parser.expects(token);
        let is_taken = parser.push(token, (), |step| _ = tree.event(step)).is_ok();
        assert!(is_expected || !is_taken, "it takes a token that it does not expect");
    }
    print(parser.finish((), |step| _ = tree.event(step)));
}

fn run_automata(tables: general::Tables<'_>, input: &[TokenId]) {
    print((tables.words().count(), tables.rules().count()));
    let mut parser = general::Parser::new(tables, [0; ARENA]);
    let taken = input.iter().filter(|&&token| parser.push(token).is_ok()).count();
    print(parser.expected().count());
    if let Ok(mut forest) = parser.finish() {
        print((forest.trees(), forest.ambiguities().count()));
        print(forest.tree(1, |event| assert!(event.end as usize <= taken)));
        forest.apply_precedence();
        print(forest.tree(0, drop));
    }
    let edge = |(from, &token): (u32, _)| Edge { from: from % 3, token, to: from % 4 };
    let mut edges = Vec::from_iter((0..).zip(input).map(edge));
    edges.sort();
    if let Ok(mut paths) = Paths::search(tables, [0; ARENA], &edges, [0]) {
        for pair in Vec::from_iter(paths.pairs()) {
            print(paths.witness(pair, drop));
        }
    }
}
