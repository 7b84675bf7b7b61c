//! Holds the ready-made grammars to the totals that `expected.json` gives for each file.

use super::{gcode, gnss};
use crate::process::show;
use crate::recogniser::Recogniser;
use crate::steps::Steps;
use crate::{forms, paths};
use anyhow::{Context, Result, bail, ensure};
use duct::cmd;
use serde_json::{Deserializer, Value};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const GRAMMARS: [&str; 3] = ["gnss", "nmea", "gcode"];

pub fn check(folder: &Path, steps: &mut Steps) -> Result<()> {
    let files: BTreeMap<String, Value> =
        serde_json::from_slice(&fs_err::read(folder.join("expected.json"))?)?;
    ensure!(!files.is_empty(), "expected.json lists no file");
    let parsers = Parsers::build()?;
    for (name, expected) in files {
        steps.run(&format!("the totals of {name}"), || {
            let file = fs_err::read(folder.join(&name))?;
            ensure!(expected["bytes"] == file.len(), "the file has {} bytes", file.len());
            match name.split_once('/') {
                Some(("nmea", _)) => gnss::check(&parsers, &file, expected),
                Some(("gcode", _)) => gcode::check(&parsers, &file, expected),
                _ => bail!("no grammar reads the files of this folder"),
            }
        });
    }
    Ok(())
}

/// Each grammar under the `gramlet` command, and as the specimen of its case file in both forms.
pub struct Parsers {
    recognisers: BTreeMap<&'static str, Recogniser>,
    specimens: PathBuf,
}

impl Parsers {
    fn build() -> Result<Self> {
        let build = forms::cargo("build", &["--quiet", "--example=agree"])?;
        show(&build.env("GRAMLET_ONLY", GRAMMARS.map(specimen).join(",")))?;
        let recognisers = GRAMMARS.into_iter().map(|it| Ok((it, Recogniser::ready_made(it)?)));
        let specimens = paths::output("debug/examples")?.join("agree");
        Ok(Self { recognisers: recognisers.collect::<Result<_>>()?, specimens })
    }

    /// Fails unless `count` finds what is expected in the results of `std:NAME`, in any form.
    pub fn hold<T: Debug + PartialEq>(
        &self,
        name: &str,
        input: &[u8],
        expected: &T,
        count: impl Fn(&[Value]) -> Result<T>,
    ) -> Result<()> {
        let output = cmd!(&self.specimens, specimen(name)).stdin_bytes(input).read()?;
        let folded = Deserializer::from_str(&output).into_iter().collect::<Result<_, _>>()?;
        for results in [self.recognisers[name].results(input)?, folded] {
            let found = count(&results).with_context(|| format!("in std:{name}"))?;
            ensure!(found == *expected, "std:{name} finds {found:?}, and not {expected:?}");
        }
        Ok(())
    }
}

fn specimen(grammar: &str) -> String {
    format!("std_{grammar}")
}

/// Checks a text as it is, and as other editors would save it.
pub fn in_every_saving(text: &[u8], check: impl Fn(&[u8]) -> Result<()>) -> Result<()> {
    let lines = text.split(|&byte| byte == b'\n').map(|it| it.strip_suffix(b"\r").unwrap_or(it));
    let returns = lines.collect::<Vec<_>>().join(&b"\r\n"[..]);
    check(text)?;
    check(&returns).context("with CR LF")?;
    check(&[BYTE_ORDER_MARK, text].concat()).context("with a byte order mark")
}
