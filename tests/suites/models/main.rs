//! The notation for protocols agrees with plain models of it, on seeded random input.

mod binary;
mod console;
mod gcode;
mod groups;
mod paths;
mod units;

use fastrand::Rng;
use gramlet_tests::delivery::Delivery;
use gramlet_tests::form::Form;
use gramlet_tests::outcome::Outcome;
use serde_json::Value;
use std::path::Path;

/// A grammar in each form that needs no compiler.
struct Parsers(Vec<Form>);

impl Parsers {
    fn new(grammar: &str) -> Self {
        let forms = Form::interpreted(Path::new("model.gram"), grammar);
        Self(forms.unwrap_or_else(|error| panic!("{grammar}\n{error}")))
    }

    /// The results, which must not depend on the form or on how the input is brought.
    fn outcomes(&self, input: &[u8], random: &mut Rng) -> Vec<Outcome> {
        let whole = self.0[0].parser().parse(input);
        for form in &self.0 {
            let outcomes = form.parser().run(input, &Delivery::random(random));
            assert_eq!(outcomes, whole, "`{}` in {}", input.escape_ascii(), form.name);
        }
        whole
    }

    /// The messages, with `None` for each error.
    fn messages(&self, input: &[u8], random: &mut Rng) -> Vec<Option<Value>> {
        self.outcomes(input, random).into_iter().map(Result::ok).collect()
    }
}
