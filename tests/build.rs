//! Generates the parsers of the `typed` suite and of the manual, as a user's build script would.

#[path = "suites/typed/generate.rs"]
mod typed;

fn main() {
    typed::parsers("..".as_ref(), false);
    gramlet_gen::build("../examples/grammars/spoken.gram");
    gramlet_gen::build("grammars/readings.gram");
}
