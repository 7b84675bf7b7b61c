//! Gramlet's side of the benchmark. The tables are loaded at run time, as on a chip.

use anyhow::{Context, Result, anyhow};
use gramlet::general::{Edge, Parser, Paths, Tables};
use gramlet::tokens::TokenId;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::general::{self, Form, Heap};
use gramlet_gen::grammar::{Algorithm, Grammar};
use peers::Job;
use std::hint::black_box;
use std::path::Path;

pub fn job(grammar: &Path, algorithm: Algorithm, form: Form, text: &str) -> Result<Job<'static>> {
    let tables = tables(grammar, algorithm, form)?;
    let tokens = text.split_inclusive(|_| true).map(|word| token(&tables, word));
    let tokens: Vec<_> = tokens.collect::<Result<_>>()?;
    let mut parser = Parser::new(tables, Heap::default());
    Ok(Box::new(move || {
        tokens.iter().all(|&token| parser.push(token).is_ok()) && black_box(parser.finish()).is_ok()
    }))
}

/// Counts the pairs of a graph that has a line of `from label to` for each edge.
pub fn paths(grammar: &Path, form: Form, graph: &str) -> Result<impl FnMut() -> usize + use<>> {
    let (tables, mut edges) = (tables(grammar, Algorithm::Gll, form)?, Vec::new());
    for &[from, label, to] in Vec::from_iter(graph.split_whitespace()).as_chunks().0 {
        edges.push(Edge { from: from.parse()?, token: token(&tables, label)?, to: to.parse()? });
    }
    edges.sort_unstable();
    Ok(move || {
        let sources = edges.iter().map(|edge| edge.from);
        Paths::search(tables, Heap::default(), &edges, sources).map_or(0, |it| it.pairs().count())
    })
}

fn tables(path: &Path, algorithm: Algorithm, form: Form) -> Result<Tables<'static>> {
    let mut sources = Sources::new();
    let file = sources.add(path, fs_err::read_to_string(path.with_extension("gram"))?);
    let compiled = gramlet_gen::notation::read(&mut sources, file).and_then(|grammar| {
        general::compile(&Grammar { algorithm, ..grammar }, form).map_err(|it| it.diagnostics)
    });
    let compiled = compiled.map_err(|diagnostics| anyhow!(sources.render(&diagnostics)))?;
    Ok(Tables::load(compiled.blob.leak())?)
}

fn token(tables: &Tables<'_>, word: &str) -> Result<TokenId> {
    Ok(tables.words().find(|it| it.1 == word).with_context(|| format!("{word} is no token"))?.0)
}
