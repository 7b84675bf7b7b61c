//! A parser of SLIP frames, alone.
#![no_std]
#![no_main]

link_test::main!("packets", Answer);
