//! Tables that change in the field.
//!
//! [`Slots`] keeps two blobs in flash, and never touches the one in use. So power lost at any point
//! leaves the old or the new tables, and the built-in ones are the last resort. A [`Receiver`] fills
//! a slot from a serial port, and an [`Update`] from anything else.
//!
//! [`Firmware`] and [`pieces`] are the same formats from the sender's side.
//!
//! The CRCs detect damage. They do not say who wrote a blob.

mod error;
mod firmware;
mod format;
mod serial;
mod slots;

pub use error::UpdateError;
pub use firmware::Firmware;
pub use format::{BLOCK_BYTES, Block, Stored, Vacancy};
pub use serial::{REQUEST, Receiver, Reply, pieces};
pub use slots::{Slots, Update};
