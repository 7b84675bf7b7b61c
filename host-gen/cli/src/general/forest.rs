//! `gramlet forest`

use super::{Automata, Message, Messages, Problem, count, dot};
use crate::Status;
use crate::failure::Failure;
use crate::output::{protect, write_json};
use crate::run::Printer;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::general::Form;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

/// How many ambiguous spans the text lists. JSON has them all.
const MOST_SPANS: usize = 10;

/// Find every parse of an input, with any context-free grammar
#[derive(clap::Args)]
#[command(after_help = "Example: printf aacb | gramlet forest nested.gram --trees 3")]
pub struct Forest {
    #[command(flatten)]
    automata: Automata,
    /// The file to parse, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Print the first N trees
    #[arg(long, value_name = "N", default_value_t = 0)]
    trees: u32,
    /// Keep only the trees that the grammar's precedence prefers
    #[arg(long)]
    precedence: bool,
    /// Also tell trees apart by their labels, captures and readers' limits
    #[arg(long, conflicts_with = "bnf")]
    values: bool,
    /// Write the forest to this file, for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Print a JSON object for each message
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report<'t> {
    trees: String,
    descriptors: u32,
    stack_edges: u32,
    stack_nodes: u32,
    forest_nodes: usize,
    ambiguities: BTreeSet<Ambiguity<'t>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    first_trees: Vec<Box<serde_json::value::RawValue>>,
}

/// Bytes that a rule, or the start of one, matches in several ways. The shortest come first.
#[derive(PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
struct Ambiguity<'t> {
    length: usize,
    offset: usize,
    rule: &'t str,
}

impl Forest {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let form = match (self.values, self.automata.source.tokens) {
            (false, _) => Form::Minimal,
            (true, false) => Form::ReadValues,
            (true, true) => Form::Actions,
        };
        let (grammar, compiled) = self.automata.compile(sources, form)?;
        protect(self.dot.as_deref(), sources, Some(&self.input))?;
        let mut messages = Messages::new(&grammar, &compiled, self.automata.source.tokens)?;
        let (mut printer, mut graphs) = (Printer::new(self.json), Vec::new());
        messages.parse(&super::read(&self.input)?, &mut printer, |mut message, printer| {
            if self.precedence {
                message.forest.apply_precedence();
            }
            let report = self.report(&mut message)?;
            printer.bare(|output| match self.json {
                true => write_json(output, &report),
                false => report.write_text(&message, output),
            });
            if self.dot.is_some() {
                dot::write(&mut message, &mut graphs).expect("a vector takes any number of bytes");
            }
            Ok(())
        });
        let status = printer.close()?;
        if let Some(path) = self.dot.as_ref().filter(|_| !graphs.is_empty()) {
            std::fs::write(path, graphs).map_err(|error| Failure::writing(path, &error))?;
        }
        Ok(status)
    }

    fn report<'t>(&self, message: &mut Message<'_, 't>) -> Result<Report<'t>, Problem> {
        let mut first_trees = Vec::new();
        for number in 0..self.trees {
            let Some(visits) = message.visits(number)? else { break };
            let mut json = Vec::new();
            message.tree(&visits).write(&mut json).expect("a vector takes any number of bytes");
            first_trees.push(serde_json::from_slice(&json).expect("a tree is JSON"));
        }
        let Message { forest, text } = message;
        let ambiguities = forest.ambiguities().map(|node| {
            let bytes = text.bytes(node.span());
            Ambiguity { length: bytes.len(), offset: bytes.start, rule: text.name(node.rule()) }
        });
        let ambiguities = ambiguities.collect();
        let work = forest.work();
        Ok(Report {
            trees: count::trees(forest),
            descriptors: work.descriptors,
            stack_edges: work.stack_edges,
            stack_nodes: work.stack_nodes,
            forest_nodes: forest.nodes().map(|node| 1 + node.ways().count()).sum::<usize>()
                + forest.root().span().len(),
            ambiguities,
            first_trees,
        })
    }
}

impl Report<'_> {
    fn write_text(&self, message: &Message<'_, '_>, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "trees        {}", self.trees)?;
        writeln!(output, "descriptors  {}", self.descriptors)?;
        writeln!(output, "stack        {} nodes, {} edges", self.stack_nodes, self.stack_edges)?;
        writeln!(output, "forest       {} nodes", self.forest_nodes)?;
        for &Ambiguity { length, offset, rule } in self.ambiguities.iter().take(MOST_SPANS) {
            let text = String::from_utf8_lossy(&message.text.all[offset..offset + length]);
            writeln!(output, "ambiguous    {rule} at byte {offset}: {text:?}")?;
        }
        if let Some(more @ 1..) = self.ambiguities.len().checked_sub(MOST_SPANS) {
            writeln!(output, "ambiguous    {more} more, which --json lists")?;
        }
        self.first_trees.iter().try_for_each(|tree| writeln!(output, "tree         {tree}"))
    }
}
