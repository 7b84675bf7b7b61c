//! Prints what a parser of tokens makes of its words.

use super::framing::{Audience, Outcome};
use super::printer::{Fault, Printer};
use super::tree::JsonTree;
use super::watch::{Sight, Stretch, Watch};
use super::words::Word;
use gramlet::tokens::{Step, Tables, TokenId, Tree};
use std::io::Write;

/// What is kept of a message until it is printed.
pub struct Notes<'t> {
    events: Option<Tree<Vec<u32>>>,
    tree: Option<JsonTree>,
    rules: Vec<&'t str>,
    watch: Option<Watch<'t>>,
}

impl<'t> Notes<'t> {
    pub fn new(tables: Tables<'t>, wants_tree: bool, watch: Option<Watch<'t>>) -> Self {
        Self {
            events: (wants_tree || watch.is_some()).then(|| Tree::new(vec![0; tables.frames()])),
            tree: wants_tree.then(JsonTree::default),
            rules: tables.rules().map(|(_, name)| name).collect(),
            watch,
        }
    }

    pub fn finish(self, printer: &mut Printer) {
        if let Some(watch) = self.watch {
            watch.finish(printer);
        }
    }
}

pub struct Printing<'a, 't>(pub &'a mut Notes<'t>, pub &'a mut Printer);

impl Audience for Printing<'_, '_> {
    fn step(&mut self, step: Step, word: &Word) {
        let Self(notes, printer) = self;
        let Some(event) = notes.events.as_mut().and_then(|it| it.event(step)) else { return };
        if let Some(tree) = &mut notes.tree {
            tree.add(event, &word.text, &notes.rules);
        }
        if let Some(watch) = &mut notes.watch {
            watch.see_node(event, || stretch(word), printer);
        }
    }

    fn outcome(&mut self, token: TokenId, word: &Word, outcome: Outcome<'_>) {
        match outcome {
            Ok(()) if token != TokenId::END => return,
            Ok(()) => {
                self.show(&Sight::Accept);
                self.1.value(|output| match &mut self.0.tree {
                    Some(tree) => tree.take().write(output),
                    None => output.write_all(b"null"),
                });
            }
            Err(error) => {
                self.show(&Sight::Refuse(error.kind, word.position));
                let expected = error.expected.descriptions().collect();
                let fault = Fault::new(error.kind.name(), error.position, expected);
                self.1.error(&fault, format_args!("column {}: {error}", fault.column));
            }
        }
        self.0.tree.iter_mut().for_each(JsonTree::clear);
    }

    fn dropped(&mut self, word: &Word) {
        self.show(&Sight::Drop(stretch(word)));
    }
}

impl Printing<'_, '_> {
    fn show(&mut self, sight: &Sight) {
        if let Some(watch) = &mut self.0.watch {
            watch.see(sight, self.1);
        }
    }
}

fn stretch(word: &Word) -> Stretch {
    Stretch { position: word.position, length: word.text.len() as u64, text: word.text.clone() }
}
