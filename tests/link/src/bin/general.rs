//! The GLL and Earley parsers, their forests, and paths.
#![no_std]
#![no_main]

use core::hint::black_box;
use gramlet::general::{Parser, Paths, Tables};
use gramlet::tokens::TokenId;
use link_test::{print, unknown_bytes};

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
        black_box(
            &forest
                .chosen_tree(|node| black_box(node.ways().count()), |event| _ = black_box(event)),
        );
    }
    let paths =
        Paths::search(tables, black_box(&mut [0_u32; 0][..]), black_box(&[]), black_box([0]));
    if let Ok(mut paths) = paths {
        let pair = paths.pairs().last();
        black_box(&pair.map(|pair| paths.witness(pair, |edge| _ = black_box(edge))));
    }
}
