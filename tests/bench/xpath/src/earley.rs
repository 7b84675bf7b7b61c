//! XPath from tokens, under Earley, as the events of the one tree in its forest.
#![no_std]
#![no_main]

mod forest;
mod lines;
mod operations;
mod scanner;
mod xpath {
    gramlet::include_parser!("earley");
}

use forest::{Parser, take};
