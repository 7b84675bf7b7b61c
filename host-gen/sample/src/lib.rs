//! Writes seeded input for a grammar: right messages that cover it, or near misses.
//!
//! ```
//! use gramlet_gen::{diagnostic::Sources, source};
//! use gramlet_sample::{Options, Sampler, Subject};
//!
//! let mut sources = Sources::new();
//! let file = sources.load("std:nmea").unwrap();
//! let (grammar, input) = source::read(&mut sources, file).unwrap();
//! let subject = Subject::new(&grammar, input).unwrap();
//!
//! let sampler = Sampler::new(&subject, Options { seed: 7, ..Options::default() });
//! let stream: Vec<u8> = sampler.take(1000).flat_map(|sample| sample.bytes).collect();
//! assert!(stream.starts_with(b"$"));
//! ```
//!
//! Each *goal* is a place in the grammar, and what is to happen there. A *writer* follows a route to
//! that place, and chooses all else at random. It knows nothing of which token wins or of how a
//! conflict is settled. So the real runtime *judges* each draft, and a goal is given up when too
//! many drafts have failed.

mod damage;
mod draft;
mod goal;
mod judge;
mod language;
mod number;
mod plan;
mod random;
mod route;
mod sample;
mod sampler;
mod wire;
mod writer;

pub use goal::Flaw;
pub use sample::{Arrangement, Missed, NearMiss, Options, Sample, is_document};
pub use sampler::{Sampler, Subject};
