//! The GLL and Earley parsers, their forests and values, and paths.
#![no_std]
#![no_main]

use core::hint::black_box;
use gramlet::general::{Parser, Paths, Tables};
use gramlet::tokens::TokenId;
use link_test::{print, unknown_bytes};

mod readings {
    gramlet::include_parser!("readings");
}

struct Sums;

impl readings::Actions for Sums {
    type Sum = i32;

    fn add(&mut self, a: i32, b: i32) -> i32 {
        a.wrapping_add(b)
    }

    fn subtract(&mut self, a: i32, b: i32) -> i32 {
        a.wrapping_sub(b)
    }
}

fn token(&number: &i32) -> readings::Token<Sums> {
    if number < 0 { readings::Token::Plus } else { readings::Token::Number(number) }
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    let tables = match Tables::load(unknown_bytes()) {
        Ok(tables) => tables,
        Err(error) => return print(error),
    };
    let mut parser = Parser::new(tables, black_box(&mut [0_u32; 0][..]));
    black_box(black_box(&mut parser).enter(black_box(0_u16)));
    black_box(&black_box(&mut parser).push(black_box(TokenId(0))));
    black_box(black_box(&mut parser).expected().last());
    if let Ok(mut forest) = black_box(&mut parser).finish() {
        black_box((forest.trees(), forest.ambiguities().last().map(|it| it.span())));
        black_box(&forest.tree(black_box(0), |event| _ = black_box(event)));
        forest.choose(|node| black_box(node.ways().position(|way| way.last.is_some())));
        black_box(&readings::value(&mut forest, &mut Sums, black_box(&[]).iter().map(token)));
    }
    let paths =
        Paths::search(tables, black_box(&mut [0_u32; 0][..]), black_box(&[]), black_box([0]));
    if let Ok(mut paths) = paths {
        let pair = paths.pairs().last();
        black_box(&pair.map(|pair| paths.witness(pair, |edge| _ = black_box(edge))));
    }
}
