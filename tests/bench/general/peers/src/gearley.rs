//! Gearley is an Earley parser, whose latest release has the name `earley-omnitool`.

use crate::Job;
use cfg::Symbol;
use cfg::earley::Grammar;
use earley_omnitool::forest::Bocage;
use earley_omnitool::grammar::InternalGrammar;
use earley_omnitool::recognizer::Recognizer;
use std::collections::HashMap;

/// `productions` is the text of Rustemo's grammar, which is plain BNF.
pub fn job(productions: &str, text: &str) -> Option<Job<'static>> {
    let (grammar, terminals) = read(productions)?;
    let tokens: Vec<_> =
        text.chars().map(|it| terminals.get(&it).copied()).collect::<Option<_>>()?;
    Some(Box::new(move || {
        let mut parser = Recognizer::<Bocage<_>>::new_with_hint(&grammar, tokens.len());
        let is_read = tokens.iter().enumerate().all(|(place, &token)| {
            parser.scan(token, place as u32);
            parser.lookahead_hint(tokens.get(place + 1).copied());
            parser.end_earleme()
        });
        is_read && parser.is_finished()
    }))
}

fn read(text: &str) -> Option<(InternalGrammar, HashMap<char, Symbol>)> {
    let definitions =
        |part| str::lines(part).filter_map(|it| it.strip_suffix(';')?.split_once(": "));
    let (rules, terminals) = text.split_once("terminals")?;
    let mut grammar = Grammar::new();
    let symbols: HashMap<_, Symbol> = definitions(text).map(|it| (it.0, grammar.sym())).collect();
    for (name, alternatives) in definitions(rules) {
        for alternative in alternatives.split('|') {
            let right = Vec::from_iter(alternative.split_whitespace().map(|it| symbols[it]));
            grammar.rule(symbols[name]).rhs(right);
        }
    }
    grammar.set_start(symbols[definitions(rules).next()?.0]);
    let terminal = |(name, quoted): (_, &str)| Some((quoted.chars().nth(1)?, symbols[name]));
    let terminals = definitions(terminals).map(terminal).collect::<Option<_>>()?;
    Some((InternalGrammar::from_grammar(&grammar), terminals))
}
