//! Textbook grammars, written with a capital for each nonterminal: `S=aS|b T=S`.

mod bison;
mod conflicts;
mod meaning;
mod random;
mod scanning;

use super::*;
use crate::diagnostic::{FileId, Sources, Span};
use crate::grammar::{Grammar, Lexeme};
use crate::productions::{Nonterminal, Occurrence, Production, Role, Target, Terminal};

const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Lalr, Algorithm::Pgm, Algorithm::Ielr, Algorithm::Lr1];

/// The grammar in a text, which is yacc if it has a `%%`.
fn read(text: &str) -> (Sources, Grammar) {
    let mut sources = Sources::new();
    let file = sources.add("test", text);
    let grammar = match text.contains("%%") {
        true => crate::yacc::read(&sources, file),
        false => crate::notation::read(&mut sources, file),
    };
    let grammar = grammar.unwrap_or_else(|errors| panic!("{}", sources.render(&errors)));
    (sources, grammar)
}

fn read_as(text: &str, algorithm: Algorithm) -> Grammar {
    Grammar { algorithm, ..read(text).1 }
}

/// The first rule is the root. The letter `a` is terminal 1.
fn productions(text: &str) -> Productions {
    let span_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Span { file: FileId::new(0), start, end: start + part.len() }
    };
    let rules: Vec<_> = text.split(' ').map(|rule| rule.split_once('=').unwrap()).collect();
    let occurrence = |letter: &str| Occurrence {
        unread: Vec::new(),
        symbol: match rules.iter().position(|&(name, _)| name == letter) {
            Some(index) => Symbol::Nonterminal(NonterminalId::new(index)),
            None => Symbol::Terminal(terminal(letter.as_bytes()[0])),
        },
        glued: false,
        level: 0,
        target: Target::Discard,
        token: None,
        equals: None,
        count: None,
        span: span_of(letter),
    };
    let (mut nonterminals, mut productions) = (IndexVec::new(), IndexVec::new());
    for &(name, alternatives) in &rules {
        let left = nonterminals.next_idx();
        let own = alternatives.split('|').map(|right| {
            let symbols = right.matches(char::is_alphabetic).map(occurrence).collect();
            productions.push(Production {
                alternative: None,
                left,
                symbols,
                constants: Vec::new(),
                precedence: None,
                span: span_of(right),
            })
        });
        nonterminals.push(Nonterminal {
            name: name.to_owned(),
            span: span_of(name),
            role: Role::Hidden,
            productions: own.collect(),
        });
    }
    let letters = std::iter::once(None).chain((b'a'..=b'z').map(Some));
    let terminals = letters.map(|letter| Terminal {
        counter: None,
        lexeme: letter.map(|letter| Lexeme::Literal(vec![letter])),
        description: letter.map(|letter| format!("\"{}\"", char::from(letter))).unwrap_or_default(),
        span: span_of(text),
        count: None,
        precedence: None,
    });
    let roots = vec![ProductionId::new(0)];
    Productions {
        groups: Default::default(),
        terminals: terminals.collect(),
        nonterminals,
        productions,
        roots,
        terminator: None,
        register_count: 0,
    }
}

fn terminal(letter: u8) -> TerminalId {
    TerminalId::new(usize::from(letter - b'a') + 1)
}

fn accepts(productions: &Productions, automaton: &Automaton, input: &str) -> bool {
    let tokens: Vec<_> = input.bytes().map(terminal).collect();
    automaton.parse(productions, automaton.starts[0], &tokens).is_some()
}

/// Every string of at most `length` of the letters, the shorter first.
fn strings(letters: &str, length: usize) -> Vec<String> {
    let mut strings = vec![String::new()];
    let mut next = 0;
    while strings[next].len() < length {
        let prefix = strings[next].clone();
        strings.extend(letters.chars().map(|letter| format!("{prefix}{letter}")));
        next += 1;
    }
    strings
}

#[test]
fn algorithms_differ_in_which_states_merge() {
    // The states and conflicts under each of the algorithms.
    for (text, expected) in [
        ("R=S S=CC C=cC|d", [(7, 0), (7, 0), (7, 0), (10, 0)]),
        ("R=S S=LeV|V L=sV|i V=L", [(10, 0), (10, 0), (10, 0), (14, 0)]),
        ("R=S S=aEc|aFd|bFc|bEd E=e F=e", [(13, 2), (14, 0), (14, 0), (14, 0)]),
    ] {
        let built = ALGORITHMS.map(|algorithm| build(&productions(text), algorithm).unwrap());
        assert_eq!(built.map(|(it, conflicts)| (it.states.len(), conflicts.len())), expected);
    }
}

#[test]
fn states_accept_exactly_the_language() {
    for (text, language) in [
        // LALR(1) has a conflict here.
        ("R=S S=aEc|aFd|bFc|bEd E=e F=e", "aec aed bec bed"),
        ("R=ABc A=a| B=D D=b|", "c ac bc abc"),
        ("R=S S=SaSb|", " ab aabb abab"),
    ] {
        let productions = productions(text);
        let (automaton, conflicts) = build(&productions, Algorithm::Lr1).unwrap();
        assert_eq!(conflicts, []);
        let mut accepted = strings("abcde", 4);
        accepted.retain(|input| accepts(&productions, &automaton, input));
        assert_eq!(accepted.join(" "), language);
    }
}

#[test]
fn each_root_has_a_start() {
    let mut productions = productions("R=Az Q=Ay A=a");
    productions.roots.push(ProductionId::new(1));
    let (automaton, _) = build(&productions, Algorithm::Lr1).unwrap();
    assert_eq!(automaton.starts, [0, 1]);
    assert!(accepts(&productions, &automaton, "az") && !accepts(&productions, &automaton, "ay"));
}

#[test]
fn first_sets_see_through_nullable_rules() {
    let first = FirstSets::new(&productions("R=ABcd A=a| B=Bb|A"));
    assert_eq!(
        [0, 1, 2].map(|index| first.nullable(NonterminalId::new(index))),
        [false, true, true]
    );
    let root = Symbol::Nonterminal(NonterminalId::new(0));
    assert_eq!(
        b"abcd".map(|letter| first.starts_with(root, terminal(letter))),
        [true, true, true, false]
    );
}

#[test]
fn a_closure_has_its_kernel_first_and_no_item_twice() {
    let item = |production, dot| Item { production: ProductionId::new(production), dot };
    let items = closure(&productions("A=Aa|B B=b R=xA"), &[item(3, 1)]);
    assert_eq!(items, [item(3, 1), item(0, 0), item(1, 0), item(2, 0)]);
}

#[test]
fn examples_keep_glued_tokens_together_and_stay_short() {
    let skips = read(r#"start a; skip " "; a = "a";"#).1.skips;
    let last_prefix = |productions: &Productions| {
        let (automaton, _) = build(productions, Algorithm::Lr1).unwrap();
        Examples::new(productions, &automaton, &skips).prefix(automaton.states.last_idx())
    };
    let mut glued = productions("R=aBd B=bc");
    glued.productions[0].symbols[1].glued = true;
    assert_eq!(last_prefix(&glued), "ab c d");
    let long = last_prefix(&productions(&format!("R={}", "a".repeat(100))));
    assert_eq!(long, format!("…{}", ["a"; 64].join(" ")));
}

#[test]
fn too_many_states_are_refused() {
    let error =
        build(&productions(&format!("R={}", "a".repeat(STATE_LIMIT))), Algorithm::Lr1).unwrap_err();
    assert_eq!(error.message(), "the grammar needs more than 50000 states");
}
