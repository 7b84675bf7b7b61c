//! The console kit, on the parser of the console example.
#![no_std]
#![no_main]

use core::hint::black_box;
use gramlet::console::Console;
use link_test::Port;

mod generated {
    gramlet::include_parser!("console");
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    let (prompt, help) = black_box(("> ", generated::HELP));
    let mut console = Console::<_, 80, 80>::new(generated::Parser::new(), prompt, help);
    black_box(&black_box(&mut console).push(black_box(0), &mut Port));
    black_box(&black_box(&mut console).next_command(&mut Port));
}
