//! A report as one page. It has no script, and its policy lets it load nothing.

mod diagram;

use super::model::{Anchor, Block, Document, Entry, Phrase, Piece, Table};
use gramlet_gen::lr::Tree;
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A longer list of rules is easier to search in the order of the alphabet.
const MOST_UNSORTED: usize = 30;

pub fn render(document: &Document) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (document.title) " · Gramlet report" }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(include_str!("drawings.css"))) }
            }
            body {
                (navigation(document))
                main {
                    header id="top" .refused[document.is_refused] {
                        h1 { (document.title) }
                        div .figures {
                            @for figure in &document.figures {
                                a href={ "#" (figure.section) } { b { (figure.value) } " " (figure.name) }
                            }
                        }
                    }
                    @for section in &document.sections {
                        section id=(section.anchor) {
                            h2 { (heading(section)) }
                            @for block in &section.blocks { (block) }
                        }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn navigation(document: &Document) -> Markup {
    let entries = document.sections.iter().flat_map(Entry::entries);
    let mut rules = Vec::from_iter(entries.filter(|it| matches!(it.anchor, Anchor::Rule(_))));
    if rules.len() > MOST_UNSORTED {
        rules.sort_by_cached_key(|rule| rule.title.to_lowercase());
    }
    let link = |entry: &Entry| html! { a href={ "#" (entry.anchor) } { (entry.title) } };
    html! {
        nav {
            a .home href="#top" { (document.title) }
            ul .sections { @for section in &document.sections { li { (link(section)) } } }
            ul .rules {
                @for rule in rules {
                    li { (link(rule)) }
                    @for label in rule.entries() { li .label { (link(label)) } }
                }
            }
        }
    }
}

fn heading(entry: &Entry) -> Markup {
    html! {
        a href={ "#" (entry.anchor) } { (entry.title) }
        @if !entry.remark.is_empty() { " " small { (entry.remark) } }
    }
}

impl Render for Block {
    fn render(&self) -> Markup {
        html! {
            @match self {
                Self::Entry(entry) => @match entry.anchor {
                    Anchor::Label(..) => div .alternative id=(entry.anchor) {
                        h4 { (heading(entry)) }
                        div { @for block in &entry.blocks { (block) } }
                    },
                    _ => article .state[matches!(entry.anchor, Anchor::State(_) | Anchor::Set(_))] id=(entry.anchor) {
                        h3 { (heading(entry)) }
                        @for block in &entry.blocks { (block) }
                    },
                },
                Self::Paragraph(text) => p { (text) },
                Self::Shortcuts(links) => p .shortcuts { (links) },
                Self::Verbatim(text) => pre { (text) },
                Self::Diagram(track) => div .wide { (PreEscaped(diagram::svg(track))) },
                Self::Trees(trees) => div .trees {
                    @for (caption, it) in trees {
                        figure { figcaption { (caption) } div .wide { ul .tree { (tree(it)) } } }
                    }
                },
                Self::Pairs(lines) => dl { @for (key, text) in lines { dt { (key) } dd { (text) } } },
                Self::Table(table) => div .wide { (table) },
            }
        }
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        html! {
            table {
                thead { tr { @for it in self.columns { th .number[it.has_numbers()] { (it.heading()) } } } }
                tbody {
                    @for row in &self.rows {
                        tr { @for (cell, it) in row.iter().zip(self.columns) { td .number[it.has_numbers()] { (cell) } } }
                    }
                }
            }
        }
    }
}

impl Render for Phrase {
    fn render(&self) -> Markup {
        html! {
            @for piece in &self.0 {
                @match piece {
                    Piece::Text(text) => (text),
                    Piece::Code(text) => code { (text) },
                    Piece::Link(anchor, text) => a href={ "#" (anchor) } { (text) },
                    Piece::Bar(part) => span .bar style=(format!("--part:{part:.3}")) {},
                }
            }
        }
    }
}

fn tree(node: &Tree) -> Markup {
    let (name, children) = node.parts();
    html! {
        li {
            span .dot[*node == Tree::Dot] .inner[!children.is_empty()] { (name) }
            @if !children.is_empty() { ul { @for child in children { (tree(child)) } } }
        }
    }
}
