//! An image that can panic and that recurses, to show that the searches find what they look for.
#![no_std]
#![no_main]

use core::hint::black_box;

#[inline(never)]
fn recurse(depth: u8) -> u8 {
    if depth == 0 { 0 } else { black_box(recurse(black_box(depth - 1))) }
}

#[inline(never)]
fn ping(depth: u8) -> u8 {
    if depth == 0 { 0 } else { black_box(pong(black_box(depth - 1))) }
}

#[inline(never)]
fn pong(depth: u8) -> u8 {
    black_box(ping(depth))
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    black_box(recurse(ping(link_test::unknown_bytes()[0])));
}
