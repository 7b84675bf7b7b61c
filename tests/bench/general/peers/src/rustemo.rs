//! Rustemo generates the tables of a right-nulled GLR parser.

use crate::Job;
use rustemo::Parser;

#[allow(warnings, clippy::all, reason = "it is generated")]
mod generated {
    rustemo::rustemo_mod!(pub json, "");
    rustemo::rustemo_mod!(pub sums, "");
    rustemo::rustemo_mod!(pub chain, "");
    rustemo::rustemo_mod!(pub paper, "");
}

pub fn job<'i>(grammar: &str, text: &'i str) -> Option<Job<'i>> {
    macro_rules! job {
        ($parser:ty) => {{
            let parser = <$parser>::new();
            Some(Box::new(move || parser.parse(text).is_ok()))
        }};
    }
    match grammar {
        "json" => job!(generated::json::JsonParser<_, _, _>),
        "sums" => job!(generated::sums::SumsParser<_, _, _>),
        "chain" => job!(generated::chain::ChainParser<_, _, _>),
        "paper" => job!(generated::paper::PaperParser<_, _, _>),
        _ => None,
    }
}
