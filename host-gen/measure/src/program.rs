//! The source of an image: a generated parser, and what stands in for the application.

use crate::tokens;
use anyhow::Result;
use quote::quote;
use std::num::NonZeroU16;
use syn::{FnArg, Item, ItemTrait, TraitItem};

/// How the input reaches the parser. Each call is a real one, which is never inlined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feed {
    /// A call of `push` for each byte.
    Push,
    /// A call of `feed_with` for each chunk of this length.
    Chunks(NonZeroU16),
    /// A call for each chunk of this length, which calls `feed` until that is used up.
    Pulled(NonZeroU16),
    /// A call of `push` for each byte, which is a token's number, or of `finish` for a 0.
    Tokens,
}

impl Feed {
    /// The bytes in one call.
    pub fn chunk_length(self) -> usize {
        match self {
            Self::Push | Self::Tokens => 1,
            Self::Chunks(length) | Self::Pulled(length) => length.get().into(),
        }
    }
}

/// What a parser needs from the application. It takes every value, and does nothing with it.
#[derive(Clone, PartialEq, Eq)]
pub enum StandIn {
    /// `Parser::new` takes no argument.
    None,
    /// A `Sink` for counted streams.
    Sink,
    /// This implementation of `Actions`, whose types are all `()`.
    Actions(String),
}

impl StandIn {
    /// Reads it from a parser's generated code.
    pub fn of(code: &str) -> Result<Self> {
        let mut stand_in = Self::None;
        for item in syn::parse_file(code)?.items {
            match item {
                Item::Trait(it) if it.ident == "Actions" => return Ok(Self::Actions(idle(&it))),
                Item::Type(it) if it.ident == "Parser" && !it.generics.params.is_empty() => {
                    stand_in = Self::Sink;
                }
                _ => {}
            }
        }
        Ok(stand_in)
    }
}

fn idle(actions: &ItemTrait) -> String {
    let members = actions.items.iter().filter_map(|member| match member {
        TraitItem::Type(syn::TraitItemType { ident, .. }) => Some(quote!(type #ident = ();)),
        TraitItem::Fn(syn::TraitItemFn { sig, default: None, .. }) => {
            let names = sig.inputs.iter().filter_map(|input| match input {
                FnArg::Typed(parameter) => Some(&parameter.pat),
                FnArg::Receiver(_) => None,
            });
            Some(quote!(#sig { #(rig::survey::take(&#names);)* core::default::Default::default() }))
        }
        _ => None,
    });
    quote!(impl Actions for crate::Idle { #(#members)* }).to_string()
}

/// A parser, and the way in which it is called.
#[derive(Clone, Copy)]
pub struct Program<'p> {
    /// The Rust module that was generated under the name [`Program::NAME`].
    pub code: &'p str,
    /// The blob that goes with it.
    pub tables: &'p [u8],
    /// What it is made with.
    pub stand_in: &'p StandIn,
    /// How it gets its input.
    pub feed: Feed,
    /// Whether `finish` is called after the input, and so is linked.
    pub finishes: bool,
}

const SINK: &str = "
impl gramlet::stream::Sink<Definition> for crate::Idle {
    fn start(&mut self, message: <Definition as gramlet::tables::Definition>::Message<'_>) {
        rig::survey::take(&message);
    }
    fn write(&mut self, bytes: &[u8]) {
        rig::survey::take(&bytes);
    }
    fn abort(&mut self) {}
}";

impl Program<'_> {
    /// The name by which the code includes its tables.
    pub const NAME: &'static str = "parser";

    /// The files of its binary. The length of a chunk is not among them: it comes with the input.
    pub(crate) fn files(&self) -> Result<[(&'static str, Vec<u8>); 3]> {
        let (parser, argument, implementation) = match self.stand_in {
            StandIn::None => ("parser::Parser", "", ""),
            StandIn::Sink => ("parser::Parser<Idle>", "Idle", SINK),
            StandIn::Actions(code) => ("parser::Parser<Idle>", "Idle", code.as_str()),
        };
        let (finishes, new) = (self.finishes, format!("<{parser}>::new({argument})"));
        let of_bytes = |feed| format!("survey!({parser}, {new}, rig::Feed::{feed}, {finishes})");
        let survey = match self.feed {
            Feed::Push => of_bytes("Interrupt"),
            Feed::Chunks(_) => of_bytes("Chunks"),
            Feed::Pulled(_) => of_bytes("Pulled"),
            Feed::Tokens => {
                let calls = tokens::calls(self.code, *self.stand_in != StandIn::None)?;
                format!("survey_tokens!({parser}, {calls})")
            }
        };
        let main = format!(
            "#![no_std]\n#![no_main]\n#![allow(warnings)]\n\nmod parser;\n\npub struct Idle;\n\n\
             rig::{survey};\n"
        );
        Ok([
            ("main.rs", main.into()),
            ("parser.rs", [self.code, implementation].concat().into()),
            ("parser.tables", self.tables.into()),
        ])
    }
}
