//! Each peer, set up as for its best speed, builds the forest of an input and does no more.

pub mod gearley;
pub mod iguana;
pub mod rustemo;

/// Parses the one input that it was made for, and says whether that fits.
pub type Job<'i> = Box<dyn FnMut() -> bool + 'i>;
