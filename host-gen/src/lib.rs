//! Turns a grammar into tables and Rust types for the `gramlet` runtime.
//!
//! A build script calls [`build`], or [`Config`] for options. Everything else is the pipeline, for
//! tools. Each stage is plain data that one module makes from the stage before:
//!
//! [`notation`] → [`grammar`] → [`values`] → [`productions`] → [`lr`] → [`flatten`] →
//! [`scanner`] and [`lower`] → [`pack`] and [`rust`]. [`compile`] runs them in order.
//!
//! A parser that is given its tokens goes from [`lr`], or from [`automata`] and [`ll`], to
//! [`tokens`], and [`actions`] plans its values. [`general`] stores the automata for GLL and Earley.
//! [`source`] picks the front end for a file, and [`warnings`] finds what its author is unlikely
//! to mean. [`inspect`] says what a parser costs.

pub mod actions;
pub mod automata;
pub mod c;
pub mod compile;
mod config;
mod cycles;
pub mod diagnostic;
pub mod flatten;
pub mod fold;
pub mod general;
pub mod grammar;
mod help;
pub mod inspect;
pub mod ll;
pub mod lower;
pub mod lr;
pub mod notation;
mod output;
pub mod pack;
mod partition;
pub mod pgen;
pub mod productions;
pub mod ready_made;
pub mod rust;
pub mod scanner;
pub mod script;
pub mod source;
pub mod tokens;
pub mod values;
pub mod warnings;
pub mod watch;
pub mod yacc;

pub use config::{Config, build, parser_name};
pub use output::replace;

/// Where this crate was compiled from, for tools that write projects which depend on it.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");
