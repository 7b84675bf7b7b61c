//! Parses standard input with a specimen's tables and its folded code, by every method and at many
//! cuts. Prints the results as `gramlet run --json` would, less the errors' details, if all agree.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use gramlet_tests::case::Case;
use gramlet_tests::delivery::Delivery;
use gramlet_tests::repository;
use serde_json::json;
use std::io::{self, Read, Write};

fn main() -> Result<()> {
    let name = std::env::args().nth(1).context("name a case file, without its extension")?;
    let case = Case::load(&repository(&format!("tests/cases/{name}.case")))?;
    let forms = gramlet_forms::pair(&case.grammar).context("that specimen is not compiled")?;
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;

    let whole = forms[0].parser().parse(&input);
    let mixes = (0..4).map(|seed| Delivery::random(&mut Rng::with_seed(seed)));
    for delivery in Delivery::regular().chain(mixes) {
        for form in &forms {
            let agrees = form.parser().run(&input, &delivery) == whole;
            ensure!(agrees, "{} gives other results for {delivery:?}", form.name);
        }
    }
    let mut output = io::BufWriter::new(io::stdout().lock());
    for outcome in whole {
        let line = outcome.map_or_else(|it| json!({"error": it.text}), |it| json!({"ok": it}));
        writeln!(output, "{line}")?;
    }
    Ok(output.flush()?)
}
