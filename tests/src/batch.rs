//! Which grammars a run tests. The environment can change that, for the build and the tests alike.
//!
//! `docs/testing.md` lists the variables.

use crate::case::Case;
use crate::readers;
use crate::specimen::{Family, Specimen};
use std::env;
use std::ops::Range;
use std::path::PathBuf;

const USUAL_FOLDED: u64 = 10;

/// A choice of grammars.
pub struct Batch {
    only: Option<Vec<String>>,
    folded: u64,
    seeds: Option<u64>,
    /// The seed of the first random grammar.
    pub first_seed: u64,
}

impl Batch {
    /// The variables that choose the specimens.
    pub const VARIABLES: [&str; 3] = ["GRAMLET_ONLY", "GRAMLET_FOLDED", "GRAMLET_FIRST_SEED"];

    /// What the environment asks for.
    pub fn chosen() -> Self {
        let [only, folded, first_seed] = Self::VARIABLES;
        Self {
            only: env::var(only).ok().map(|names| names.split(',').map(String::from).collect()),
            folded: number(folded).unwrap_or(USUAL_FOLDED),
            seeds: number("GRAMLET_SEEDS"),
            first_seed: number(first_seed).unwrap_or(0),
        }
    }

    /// The case files.
    pub fn cases(&self) -> Vec<PathBuf> {
        let mut paths = Case::paths();
        paths.retain(|path| self.wants(&path.file_stem().unwrap().to_string_lossy()));
        paths
    }

    /// The seeds of a test that has a reference parser.
    pub fn seeds(&self, usual_count: u64) -> Range<u64> {
        self.first_seed..self.first_seed + self.seeds.unwrap_or(usual_count)
    }

    /// The grammars to compile.
    pub fn specimens(&self) -> Vec<Specimen> {
        let cases = self.cases().into_iter().filter_map(|path| Specimen::of_case(&path));
        let random = Family::ALL.into_iter().flat_map(|family| self.members(family));
        let readers = readers::specimens().filter(|it| self.wants(&it.name));
        let specimens: Vec<_> = cases.chain(readers).chain(random).collect();
        for name in self.only.iter().flatten() {
            let is_case = self.cases().iter().any(|path| path.ends_with(format!("{name}.case")));
            assert!(
                is_case || specimens.iter().any(|it| it.name == *name),
                "no specimen is named `{name}`"
            );
        }
        specimens
    }

    fn members(&self, family: Family) -> Vec<Specimen> {
        if let Some(names) = &self.only {
            let seeds =
                names.iter().filter_map(|it| it.strip_prefix(family.prefix())?.parse().ok());
            return seeds.map(|seed| family.specimen(seed)).collect();
        }
        let specimens = (self.first_seed..).map(|seed| family.specimen(seed));
        specimens.filter(|it| it.compile().is_ok()).take(self.folded as usize).collect()
    }

    /// Whether a case file or a grammar of readers is among them.
    pub fn wants(&self, name: &str) -> bool {
        self.only.as_ref().is_none_or(|names| names.iter().any(|it| it == name))
    }
}

fn number(variable: &str) -> Option<u64> {
    let text = env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} is `{text}`, and not a number")))
}
