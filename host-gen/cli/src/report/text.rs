//! A report as plain text.

use super::model::{Anchor, Block, Document, Entry, Phrase, Piece, Table};
use super::track::Track;
use comfy_table::{CellAlignment, ContentArrangement, presets};
use gramlet_gen::lr::Tree;
use textwrap::{Options, WordSplitter, fill, indent};

const WIDTH: u16 = 110;

/// The characters of a full bar.
const BAR: f64 = 20.0;

pub fn render(document: &Document) -> String {
    let figures = document.figures.iter().map(|it| (it.name, it.value.as_str().into()));
    let mut parts = vec![underlined(&document.title, "="), pairs(&Vec::from_iter(figures))];
    for section in &document.sections {
        parts.extend([format!("\n{}", underlined(&heading(section), "-")), blocks(section)]);
    }
    parts.join("\n\n").lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn underlined(title: &str, line: &str) -> String {
    format!("{title}\n{}", line.repeat(title.chars().count()))
}

fn heading(entry: &Entry) -> String {
    match entry.remark.as_str() {
        "" => entry.title.clone(),
        remark => format!("{} ({remark})", entry.title),
    }
}

fn blocks(entry: &Entry) -> String {
    let is_compact = matches!(entry.anchor, Anchor::Label(..));
    Vec::from_iter(entry.blocks.iter().filter_map(block)).join(if is_compact {
        "\n"
    } else {
        "\n\n"
    })
}

fn block(block: &Block) -> Option<String> {
    Some(match block {
        Block::Entry(entry) => format!("{}\n{}", heading(entry), indent(&blocks(entry), "  ")),
        Block::Paragraph(text) => wrap(&phrase(text, "`"), "", ""),
        Block::Shortcuts(_) => return None,
        Block::Verbatim(text) => text.trim_end().to_owned(),
        Block::Diagram(Track::Choice(branches)) => {
            let marks = std::iter::once("= ").chain(std::iter::repeat("| "));
            let lines =
                branches.iter().zip(marks).map(|(it, mark)| wrap(&it.to_string(), mark, "    "));
            Vec::from_iter(lines).join("\n")
        }
        Block::Diagram(track) => wrap(&track.to_string(), "= ", "    "),
        Block::Trees(trees) => {
            let drawn = trees.iter().map(|(caption, it)| {
                format!(
                    "{}\n{}",
                    phrase(caption, "`"),
                    indent(tree(it).to_string().trim_end(), "  ")
                )
            });
            Vec::from_iter(drawn).join("\n\n")
        }
        Block::Pairs(lines) => pairs(lines),
        Block::Table(it) => table(it),
    })
}

fn wrap(text: &str, first: &str, further: &str) -> String {
    let options = Options::new(WIDTH.into()).word_splitter(WordSplitter::NoHyphenation);
    fill(text, options.break_words(false).initial_indent(first).subsequent_indent(further))
}

fn pairs(lines: &[(&str, Phrase)]) -> String {
    let width = lines.iter().map(|(key, _)| key.len() + 2).max().unwrap_or(0);
    let line = |(key, text): &(&str, Phrase)| {
        wrap(&phrase(text, ""), &format!("{key:width$}"), &" ".repeat(width + 2))
    };
    Vec::from_iter(lines.iter().map(line)).join("\n")
}

fn table(Table { columns, rows }: &Table) -> String {
    let mut table = comfy_table::Table::new();
    table.load_preset(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_width(WIDTH).set_header(columns.iter().map(|column| column.heading()));
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| phrase(cell, ""))));
    for (column, kind) in table.column_iter_mut().zip(*columns) {
        column.set_padding((0, 2));
        if kind.has_numbers() {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.to_string()
}

fn tree(node: &Tree) -> termtree::Tree<String> {
    let (name, children) = node.parts();
    termtree::Tree::new(name.to_owned()).with_leaves(children.iter().map(tree))
}

fn phrase(phrase: &Phrase, quote: &str) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) | Piece::Link(_, text) => text.clone(),
        Piece::Code(text) => format!("{quote}{text}{quote}"),
        Piece::Bar(part) => "#".repeat((part * BAR).round() as usize),
    };
    phrase.0.iter().map(piece).collect()
}
