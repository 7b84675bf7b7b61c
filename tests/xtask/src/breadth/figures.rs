//! The figures of one run, and the file that keeps them.

use super::name;
use super::subject::Subject;
use crate::bench::{Form, Record, Recorded};
use clap::ValueEnum;
use gramlet_measure::Core;
use serde::{Deserialize, Serialize};

pub const RECORD: Record = Record { file: "breadth/recorded.jsonl", command: "breadth --record" };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Method {
    Push,
    FeedWith,
    Feed,
    /// `push`, of the same grammar as a parser of tokens
    Tokens,
}

/// What `gramlet measure` says of one image and one length of chunks.
#[derive(Serialize, Deserialize)]
pub struct Figures {
    pub form: Form,
    pub method: Method,
    pub chunk: usize,
    pub instructions: u64,
    pub flash: u64,
    pub ram: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub grammar: Subject,
    pub core: Core,
    /// Of the input, in bytes or in tokens.
    pub length: u64,
    #[serde(flatten)]
    pub figures: Figures,
}

impl Row {
    /// The instructions for each byte or token.
    pub fn mean(&self) -> f64 {
        self.figures.instructions as f64 / self.length as f64
    }

    /// What that should be at most, where there is a target.
    pub fn target(&self) -> Option<f64> {
        let [in_bulk, by_byte] = self.grammar.targets()[self.figures.form as usize];
        match (self.core, self.figures.method, self.figures.chunk) {
            (Core::M3, Method::FeedWith, 64) => Some(in_bulk),
            (Core::M3, Method::Push, _) => Some(by_byte),
            _ => None,
        }
    }
}

impl Recorded for Row {
    fn title(&self) -> String {
        let Figures { form, method, chunk, .. } = self.figures;
        let [grammar, form, method] = [name(self.grammar), name(form), name(method)];
        format!("{grammar} ({form}, {method} {chunk}, {})", self.core.name())
    }

    fn rank(&self) -> impl Ord + use<> {
        let Figures { form, method, chunk, .. } = self.figures;
        (self.grammar, form, self.core, method, chunk)
    }

    fn guarded(&self) -> Vec<(&'static str, u64)> {
        let Figures { instructions, flash, ram, .. } = self.figures;
        vec![("instructions", instructions), ("flash", flash), ("RAM", ram)]
    }
}
