//! XPath from tokens, under IELR(1), as the events of its concrete tree.
#![no_std]
#![no_main]

mod lines;
mod operations;
mod scanner;
mod tree;
mod xpath {
    gramlet::include_parser!("ielr");
}

use tree::take;
use xpath::Parser;
