//! The kinds of parser in the benchmark.

use super::feed::{Delivery, Feed};
use crate::install::Tool;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The Rust libraries whose interface takes one byte at a time. The others take the whole input.
const BYTE_LIBRARIES: [&str; 2] = ["menu", "nmea0183"];

/// What a parser is made with.
#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    Gramlet(Form),
    /// Gramlet on the workload's ready-made grammar, which takes all of the protocol.
    ReadyMade(Form),
    /// Gramlet's parser of tokens behind a hand-written scanner, by the name of its variant.
    Tokens(&'static str),
    /// A Rust library, by the name of its crate.
    Crate(String),
    /// A Rust library without the workload's ranges, which real input does not keep to.
    Unrestricted(&'static str),
    /// Ragel, by the option that picks its style of code.
    Ragel(&'static str),
    Re2cLemon,
    FlexBison,
    HandC,
}

/// What Gramlet makes of a grammar.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Tables,
    Folded,
}

/// The family that a parser is fairly compared within.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Tables,
    Code,
    /// Made for one language.
    Library,
    Hand,
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Self::Gramlet(Form::Tables) => "gramlet".into(),
            Self::Gramlet(Form::Folded) => "gramlet folded".into(),
            Self::ReadyMade(Form::Tables) => "gramlet std".into(),
            Self::ReadyMade(Form::Folded) => "gramlet std folded".into(),
            Self::Unrestricted(name) => format!("{name} unrestricted"),
            Self::Tokens(variant) => format!("gramlet {variant}"),
            Self::Crate(name) => name.clone(),
            Self::Ragel(style) => format!("ragel {style}"),
            Self::Re2cLemon => "re2c+lemon".into(),
            Self::FlexBison => "flex+bison".into(),
            Self::HandC => "hand C".into(),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Gramlet(Form::Folded) | Self::ReadyMade(Form::Folded) | Self::Ragel("-G2") => {
                Kind::Code
            }
            Self::Crate(name) if name == "winnow" => Kind::Code,
            Self::Crate(_) | Self::Unrestricted(_) => Kind::Library,
            Self::HandC => Kind::Hand,
            _ => Kind::Tables,
        }
    }

    pub fn takes(&self, feed: Feed) -> bool {
        match self {
            Self::Gramlet(_) | Self::ReadyMade(_) => true,
            // Ragel's `byte` already is its best way to take chunks of one byte.
            Self::Ragel(_) => matches!(feed, Feed::Whole | Feed::Chunks(2..) | Feed::Byte),
            Self::Crate(name) if BYTE_LIBRARIES.contains(&name.as_str()) => feed == Feed::Byte,
            Self::Unrestricted(name) if BYTE_LIBRARIES.contains(name) => feed == Feed::Byte,
            _ => feed == Feed::Whole,
        }
    }

    /// The feed that it is judged on, if it takes this delivery at all.
    pub fn feed_for(&self, delivery: Delivery) -> Option<Feed> {
        delivery.feeds().into_iter().find(|&feed| self.takes(feed))
    }

    pub fn is_ours(&self) -> bool {
        matches!(self, Self::Gramlet(_) | Self::ReadyMade(_) | Self::Tokens(_))
    }

    pub fn is_rust(&self) -> bool {
        self.is_ours() || matches!(self, Self::Crate(_) | Self::Unrestricted(_))
    }

    /// What building the parser takes, beside Rust.
    pub fn tools(&self) -> &'static [Tool] {
        match self {
            Self::Ragel(_) => &[Tool::Gcc, Tool::Newlib, Tool::Ragel],
            Self::Re2cLemon => &[Tool::Gcc, Tool::Newlib, Tool::Re2c, Tool::Lemon],
            Self::FlexBison => &[Tool::Gcc, Tool::Newlib, Tool::Flex, Tool::Bison],
            Self::HandC => &[Tool::Gcc, Tool::Newlib],
            _ => &[],
        }
    }
}

impl Kind {
    /// Whether such parsers come from a tool that takes any grammar.
    pub fn is_general(self) -> bool {
        matches!(self, Self::Tables | Self::Code)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}
