//! XPath from tokens, under LL(1), as the events of its concrete tree.
#![no_std]
#![no_main]

mod lines;
mod operations;
mod scanner;
mod tree;
mod xpath {
    gramlet::include_parser!("ll1");
}

use tree::take;
use xpath::Parser;
