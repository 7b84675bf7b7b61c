//! Identifiers that C and C++ take, and that do not clash.

use crate::values::camel_case;
use std::collections::BTreeSet;

/// The keywords of C, of C++ and of their GNU dialects, and the lower-case macros that compilers and
/// standard headers define.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char class co_await co_return co_yield compl complex concept const const_cast consteval \
    constexpr constinit continue contract_assert decltype default delete do double dynamic_cast \
    else enum errno explicit export extern false float for friend goto i386 if imaginary inline int \
    linux long math_errhandling mips mutable namespace new noexcept noreturn not not_eq nullptr \
    operator or or_eq private protected public register reinterpret_cast requires restrict return \
    short signed sizeof static static_assert static_cast stderr stdin stdout struct switch \
    template this thread_local throw true try typedef typeid typename typeof typeof_unqual union \
    unix unsigned using virtual void volatile while xor xor_eq";

/// What all of a parser's names start with: `my-device` gives `my_device`.
pub fn prefix(name: &str) -> String {
    let words = name.split(|character: char| !character.is_ascii_alphanumeric());
    let prefix = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_").to_lowercase();
    match prefix.starts_with(|first: char| first.is_ascii_alphabetic()) {
        true => prefix,
        false => format!("grammar_{prefix}").trim_end_matches('_').to_owned(),
    }
}

/// `WifiJoin` gives `wifi_join`. A name in lower case loses only the underscores that C reserves.
pub fn snake_case(name: &str) -> String {
    let is_plain = name.starts_with(|first: char| first.is_ascii_lowercase())
        && !name.contains(char::is_uppercase)
        && !name.contains("__");
    if is_plain {
        return name.to_owned();
    }
    let (mut snake, mut is_within_word) = (String::new(), false);
    for character in camel_case(name).chars() {
        if character.is_ascii_uppercase() && is_within_word {
            snake.push('_');
        }
        is_within_word = !character.is_ascii_uppercase();
        snake.push(character.to_ascii_lowercase());
    }
    snake
}

/// The identifiers that are taken in one namespace.
#[derive(Clone)]
pub struct Scope(BTreeSet<String>);

impl Scope {
    /// The file's scope, given the part of the header that every grammar has.
    pub fn around(header: &str, prefix: &str) -> Self {
        let words = header.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let starts = [format!("{prefix}_"), "gramlet_".into()];
        let declared =
            words.filter(|word| starts.iter().any(|it| word.to_lowercase().starts_with(it)));
        Self(RESERVED.split(' ').chain(declared).map(String::from).collect())
    }

    /// Identifiers for `wanted`. Those that need no change have the first choice. The others get
    /// `_`, or else a number.
    pub fn claim(&mut self, wanted: impl IntoIterator<Item = String>) -> Vec<String> {
        // Names that end in `_t` belong to the standard library's types.
        let firsts: Vec<_> = (wanted.into_iter())
            .map(|name| (!name.ends_with("_t") && self.0.insert(name.clone()), name))
            .collect();
        let settle = |(is_free, name): (bool, String)| {
            if is_free {
                return name;
            }
            let stem = name.trim_end_matches('_');
            let (mut chosen, mut number) = (format!("{stem}_"), 1);
            while !self.0.insert(chosen.clone()) {
                number += 1;
                chosen = format!("{stem}_{number}");
            }
            chosen
        };
        firsts.into_iter().map(settle).collect()
    }
}
