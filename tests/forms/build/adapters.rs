//! The code that a user would write beside a generated module, so that tests can drive its parser.

use anyhow::{Context, Result};
use quote::{ToTokens, quote};
use syn::{FnArg, Item, ItemTrait, ReturnType, Signature, TraitItem};

/// Writes `new_parser`, numbers the entry rules, and implements any `Actions` for the tracer.
pub fn for_module(module: &str) -> Result<String> {
    let (mut entries, mut actions, mut has_argument) = (None, None, false);
    for item in syn::parse_file(module)?.items {
        match item {
            Item::Enum(it) if it.ident == "Entry" => entries = Some(it.variants),
            Item::Trait(it) if it.ident == "Actions" => actions = Some(implement(&it)),
            Item::Type(it) if it.ident == "Parser" => has_argument = !it.generics.params.is_empty(),
            _ => {}
        }
    }
    let entries = entries.context("the module has no `Entry`")?.into_iter().map(|it| it.ident);
    let argument = has_argument.then(|| quote!(gramlet_tests::tracer::Tracer::default()));
    let code = quote! {
        pub fn new_parser() -> Box<dyn gramlet_tests::subject::Steered> {
            Box::new(Parser::new(#argument))
        }

        impl From<usize> for Entry {
            fn from(index: usize) -> Self {
                [#(Self::#entries),*][index]
            }
        }

        #actions
    };
    Ok(code.to_string())
}

fn implement(actions: &ItemTrait) -> impl ToTokens + use<> {
    let members = actions.items.iter().filter_map(|item| match item {
        TraitItem::Type(it) => {
            let name = &it.ident;
            Some(quote!(type #name = usize;))
        }
        TraitItem::Fn(it) => Some(method(&it.sig).into_token_stream()),
        _ => None,
    });
    quote!(impl Actions for gramlet_tests::tracer::Tracer { #(#members)* })
}

fn method(signature: &Signature) -> impl ToTokens {
    let name = signature.ident.to_string();
    let parameters = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(it) => Some(it.pat.to_token_stream()),
        FnArg::Receiver(_) => None,
    });
    let parameters: Vec<_> = parameters.collect();
    let note = quote!(self.note(#name, &[#(&#parameters),*]));
    let body = match signature.output {
        ReturnType::Type(..) => note,
        ReturnType::Default if parameters.last().is_some_and(|it| it.to_string() == "bytes") => {
            quote!(self.note_bytes(*stream, bytes);)
        }
        ReturnType::Default => quote!(#note;),
    };
    quote!(#signature { #body })
}
