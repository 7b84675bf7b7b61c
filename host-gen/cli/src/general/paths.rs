//! `gramlet paths`

use super::Automata;
use crate::Status;
use crate::failure::Failure;
use crate::run::Printer;
use gramlet::general::{self, Edge};
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::general::{Form, Heap};
use gramlet_gen::tokens::Vocabulary;
use indexmap::IndexSet;
use std::io::{self, Write};
use std::path::PathBuf;

/// Find the pairs of nodes in a graph that a path of the grammar joins
#[derive(clap::Args)]
#[command(after_help = "Example: gramlet paths commands.gram lattice.txt --from 0 --witness")]
pub struct Paths {
    #[command(flatten)]
    automata: Automata,
    /// A file with a line of `from label to` for each edge, or - for standard input
    graph: PathBuf,
    /// Start only at this node; may be repeated
    #[arg(long, value_name = "NODE")]
    from: Vec<String>,
    /// Print one such path for each pair
    #[arg(long)]
    witness: bool,
    /// Print ["from", "to"], and any witness after them
    #[arg(long)]
    json: bool,
}

struct Graph<'g> {
    /// In the order of their first mention.
    nodes: IndexSet<&'g str>,
    edges: Vec<Edge>,
}

impl Paths {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let (grammar, compiled) = self.automata.compile(sources, Form::Minimal)?;
        let tables = super::load(&compiled);
        let text = String::from_utf8(super::read(&self.graph)?)
            .map_err(|error| self.refuse(format!("is not UTF-8: {error}")))?;
        let text = gramlet_gen::diagnostic::normalize(&text);
        let vocabulary = Vocabulary::new(tables.words()).with_readers(&grammar, &compiled.tokens);
        let graph = self.graph(&text, &vocabulary)?;
        let number = |name: &String| match graph.nodes.get_index_of(name.as_str()) {
            Some(number) => Ok(number as u32),
            None => Err(self.refuse(format!("has no node {name:?}"))),
        };
        let starts: Vec<_> = match self.from.is_empty() {
            true => (0..graph.nodes.len() as u32).collect(),
            false => self.from.iter().map(number).collect::<Result<_, _>>()?,
        };
        let out_of_memory = |_| Failure::new(super::out_of_memory());
        let mut paths = general::Paths::search(tables, Heap::default(), &graph.edges, starts)
            .map_err(out_of_memory)?;
        let mut pairs = Vec::from_iter(paths.pairs());
        pairs.sort_by_key(|pair| (pair.from, pair.to));

        let words = Vec::from_iter(tables.words().map(|(_, word)| word));
        let mut printer = Printer::new(self.json);
        for pair in pairs {
            let [from, to] = [pair.from, pair.to].map(|it| graph.nodes[it as usize]);
            let mut path = vec![from];
            if self.witness {
                let step = |edge: Edge| {
                    path.extend([
                        words[usize::from(edge.token.0) - 1],
                        graph.nodes[edge.to as usize],
                    ])
                };
                paths.witness(pair, step).map_err(out_of_memory)?;
            }
            printer.bare(|output| self.write([from, to], &path, output));
        }
        printer.close()
    }

    /// An edge whose label is no token of the grammar is on no path.
    fn graph<'g>(&self, text: &'g str, vocabulary: &Vocabulary) -> Result<Graph<'g>, Failure> {
        let mut graph = Graph { nodes: IndexSet::new(), edges: Vec::new() };
        for (line, number) in text.lines().zip(1..) {
            match Vec::from_iter(line.split_whitespace())[..] {
                [] => {}
                [from, label, to] => {
                    let [from, to] = [from, to].map(|it| graph.nodes.insert_full(it).0 as u32);
                    let tokens = vocabulary.tokens(label.as_bytes()).iter();
                    graph.edges.extend(tokens.map(|&token| Edge { from, token, to }));
                }
                _ => {
                    return Err(self.refuse(format!(
                        "needs the three words `from label to` on line {number}"
                    )));
                }
            }
        }
        graph.edges.sort_unstable();
        Ok(graph)
    }

    fn write(
        &self,
        [from, to]: [&str; 2],
        path: &[&str],
        output: &mut impl Write,
    ) -> io::Result<()> {
        match (self.json, self.witness) {
            (true, true) => serde_json::to_writer(&mut *output, &(from, to, path))?,
            (true, false) => serde_json::to_writer(&mut *output, &(from, to))?,
            (false, true) => write!(output, "{from} {to}: {}", path.join(" "))?,
            (false, false) => write!(output, "{from} {to}")?,
        }
        writeln!(output)
    }

    fn refuse(&self, reason: String) -> Failure {
        Failure::about(&self.graph, reason)
    }
}
