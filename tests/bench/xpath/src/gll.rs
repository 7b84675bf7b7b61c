//! XPath from tokens, under GLL, as the events of the one tree in its forest.
#![no_std]
#![no_main]

mod forest;
mod lines;
mod operations;
mod scanner;
mod xpath {
    gramlet::include_parser!("gll");
}

use forest::{Parser, take};
