//! Reads the pages.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub text: String,
    pub blocks: Vec<Block>,
    pub headings: Vec<String>,
    /// Where its links and images lead.
    pub links: Vec<String>,
}

/// A fenced block.
pub struct Block {
    /// What follows its opening fence.
    pub language: String,
    /// Where its lines are in the page's text.
    pub lines: Range<usize>,
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

impl Page {
    pub fn all() -> Vec<Self> {
        let folders = [repository(), repository().join("docs")];
        let entries = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
        let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
        paths.retain(|path| path.extension().is_some_and(|it| it == "md"));
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    pub fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let mut page = Self { path: path.to_owned(), ..Self::default() };
        let mut words = String::new();
        for (event, place) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    let block = &text[place.clone()];
                    let [start, end] = [block.find('\n'), block.rfind('\n')]
                        .map(|line_end| place.start + line_end.expect("the block ends") + 1);
                    page.blocks.push(Block { language: language.to_string(), lines: start..end });
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Text(part) | Event::Code(part) => words += &part,
                Event::End(TagEnd::Heading(_)) => page.headings.push(words.clone()),
                _ => {}
            }
        }
        Self { text, ..page }
    }
}
