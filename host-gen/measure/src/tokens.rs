//! What stands in for the scanner, in the image of a parser of tokens.

use anyhow::{Context, Result};
use quote::quote;
use syn::Item;

/// The arguments of the rig's `survey_tokens!` that follow the parser's type.
pub fn calls(code: &str, has_actions: bool) -> Result<String> {
    let items = syn::parse_file(code)?.items;
    let named = |name| {
        items.iter().find_map(|item| match item {
            Item::Enum(it) if it.ident == name => Some(it),
            _ => None,
        })
    };
    // Where no token has a value, `Token` is another name for the kinds.
    let tokens = named("Token").or(named("TokenKind")).context("the code has no tokens")?;
    let arms = (1..=u8::MAX).zip(&tokens.variants).map(|(number, variant)| {
        let name = &variant.ident;
        let value = (!variant.fields.is_empty()).then(|| quote!((Default::default())));
        quote!(#number => parser::Token::#name #value)
    });
    let (before, after) = match has_actions {
        true => (quote!(&mut Idle,), quote!()),
        false => (quote!(), quote!(, |event| rig::survey::take(&event))),
    };
    let calls = quote! {
        [#(#arms),*],
        |it, token| it.push(#before token, () #after),
        it.finish(#before () #after)
    };
    Ok(calls.to_string())
}
