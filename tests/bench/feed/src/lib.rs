//! Chooses how an image gives Gramlet its input.
//!
//! The choice is a feature of a crate of its own, so that Cargo keeps the images of every feed,
//! yet generates their parsers only once.
#![no_std]

use rig::Feed;

/// This image's way, fixed at compile time so that it links no other.
pub const FEED: Feed = cfg_select! {
    feature = "pulled" => Feed::Pulled,
    feature = "byte" => Feed::Byte,
    feature = "interrupt" => Feed::Interrupt,
    _ => Feed::Chunks,
};
