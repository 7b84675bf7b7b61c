//! Iguana generates GLL code, and recursive descent for the rules that are LL(1).

use crate::Job;
use iguana_runtime::arena::Arena;
use iguana_runtime::input::Input;
use iguana_runtime::parser::{GLLResult, Parser};

#[allow(warnings, clippy::all, reason = "it is generated")]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/iguana.rs"));
}

/// `run` stops at the forest, where `parse` would go on to build a typed tree.
pub fn job(grammar: &str, text: &str) -> Option<Job<'static>> {
    let (input, mut arena) = (Input::from(text), Arena::new());
    macro_rules! job {
        ($module:ident, $parser:ident) => {
            Some(Box::new(move || {
                arena.reset();
                let mut parser = generated::$module::$parser::new(&input, &arena);
                matches!(parser.run(generated::$module::grammar::START_TOP), GLLResult::Success(_))
            }))
        };
    }
    match grammar {
        "json" => job!(json, JsonParser),
        "sums" => job!(sums, SumsParser),
        "chain" => job!(chain, ChainParser),
        "paper" => job!(paper, PaperParser),
        _ => None,
    }
}
