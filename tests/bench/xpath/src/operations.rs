//! The postfix code for the nodes of a tree of `levels.gram`.

use crate::xpath::{Rule, Token};
use gramlet::tokens::Event;

pub fn operation(event: Event<Token, Rule>) -> Option<u8> {
    Some(match event {
        Event::Token(token) => match token {
            Token::SlashSlash => b'D',
            Token::Dot => b'.',
            Token::DotDot => b'P',
            Token::Axis => b':',
            Token::At => b'@',
            Token::NameTest => b'N',
            Token::Variable => b'$',
            Token::Number => b'0',
            Token::Literal => b'"',
            _ => return None,
        },
        Event::Rule { rule, .. } => match rule {
            Rule::Or => b'o',
            Rule::And => b'a',
            Rule::Equal => b'=',
            Rule::Unequal => b'!',
            Rule::Less => b'<',
            Rule::AtMost => b'l',
            Rule::Greater => b'>',
            Rule::AtLeast => b'g',
            Rule::Add => b'+',
            Rule::Subtract => b'-',
            Rule::Multiply => b'*',
            Rule::Divide => b'd',
            Rule::Modulo => b'm',
            Rule::Negate => b'~',
            Rule::Unite => b'|',
            Rule::Root => b'/',
            Rule::TypeTest => b'T',
            Rule::Predicate => b'[',
            Rule::Argument => b',',
            Rule::Call => b'(',
            _ => return None,
        },
    })
}
