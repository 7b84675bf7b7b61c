//! Feeds a generated parser on the rig. As Ragel's does, the parser lives in a `static`, and each
//! chunk costs a real call.
#![no_std]

pub use feed::FEED;

/// Whether images have the application of `gramlet measure`, for the test that compares the two.
pub const IS_COUNTING: bool = cfg!(feature = "counting");

/// Measures the generated `$parser`. `$share` gives a message's share of the digest, and `$actions`
/// build its value if it nests.
#[macro_export]
macro_rules! main {
    ($parser:ty, $share:ident $(, $actions:expr)?) => {
        $crate::image!($parser, <$parser>::new($($actions)?), |result| {
            if $crate::IS_COUNTING {
                rig::survey::count(result);
            } else if let Ok(message) = result {
                rig::add_to_digest($share(message));
            }
        });
    };
}

/// Measures the `$parser` that `$new` makes, with `$handle` run on each `$result`. Then runs `$after`.
#[macro_export]
macro_rules! image {
    ($parser:ty, $new:expr, |$result:ident| $handle:expr $(, $after:expr)?) => {
        rig::receivers!($parser, |$result| $handle);

        rig::entry!({
            static mut PARSER: $parser = $new;
            // SAFETY: This runs once, and nothing else names the static.
            let parser = unsafe { &mut *(&raw mut PARSER) };
            rig::measure(parser, |parser, input| {
                deliver($crate::FEED, parser, input);
                rig::digest()
            });
            $($after)?
        });
    };
}
