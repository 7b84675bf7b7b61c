//! What to write in place of the marks of EBNF, yacc, PEG and regular expressions.

/// Advice for text at which no piece begins, with the length of what it concerns.
pub fn for_stray_text(text: &str) -> Option<(usize, String)> {
    let line = text.lines().next()?;
    let first = line.chars().next()?;
    let enclosed = |closer: char| Some(line[first.len_utf8()..].split_once(closer)?.0);
    let around = |inside: &str| inside.len() + 2 * first.len_utf8();
    let plain = |advice: &str| Some((first.len_utf8(), advice.to_owned()));
    match first {
        '\'' | '`' | '“' | '‘' => {
            let closer = match first {
                '“' => '”',
                '‘' => '’',
                same => same,
            };
            let Some(inside) = enclosed(closer) else {
                return plain(r#"a literal stands in double quotes, as in `"on"`"#);
            };
            let escaped = inside.replace('"', r#"\""#);
            Some((around(inside), format!(r#"a literal stands in double quotes: `"{escaped}"`"#)))
        }
        '[' => match enclosed(']') {
            Some(inside) if inside.contains("..") && !inside.contains('"') => Some((
                around(inside),
                format!("a reader's range stands in parentheses: `({inside})`"),
            )),
            Some(inside) if is_class(inside) => {
                Some((around(inside), format!("a class stands in a pattern: `/[{inside}]/`")))
            }
            Some(inside) => {
                Some((around(inside), format!("an option is written `({})?`", inside.trim())))
            }
            None => plain("write an option as `(…)?`, and a class in a pattern, as `/[a-z]/`"),
        },
        '\\' => {
            let escape: String = line.chars().take(2).collect();
            Some((escape.len(), format!("an escape stands in a pattern: `/{escape}/`")))
        }
        '#' | '-' => plain("a comment begins with `//`"),
        '.' => plain("end a rule with `;`, and write any byte as `/./`"),
        '!' => {
            plain("there is no negative lookahead; leave bytes out of a pattern, as `/[^,]+/` does")
        }
        '$' => plain("remove the code: name a value as `x:u8`, and a variant as `-> Label`"),
        'ε' => plain("remove it, as an alternative may be empty"),
        _ => None,
    }
}

/// Whether what stands between square brackets looks more like `[a-z]` than like `[sign]`.
fn is_class(inside: &str) -> bool {
    let is_name = inside.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let is_token = inside.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let has_items = inside.contains(['"', '\'', ' ']) && !inside.contains('\\');
    inside.starts_with('^') || !(is_name || is_token || has_items)
}

/// Advice for a piece that stands where a declaration should begin.
pub fn for_start(piece: &str) -> Option<&'static str> {
    Some(match piece {
        "%" => {
            "remove `%%`, and write `token`, `left` or `start` with no `%` and with a `;`; or name \
             the file `.y`, to have it read as yacc"
        }
        "<" => "a rule's name has no angle brackets: `name = …;`",
        "|" => "remove the `;` before it, which has ended the rule",
        ";" => "remove it",
        _ => return None,
    })
}

/// Advice for a piece that stands where a rule or a declaration should go on or end.
pub fn for_end(piece: &str) -> Option<&'static str> {
    Some(match piece {
        "," => "remove the comma, as items simply follow each other",
        "=" => "a capture is written `name:item`",
        ":" => "end the rule before with `;`, and define each rule with `=`",
        "<" => "a rule's name has no angle brackets",
        "{" => "a repetition follows its item: `(…)*`",
        ")" => "remove it, or open a group before it with `(`",
        "-" => {
            "join the words of a name with `_`, and leave bytes out with a pattern such as `/[^,]/`"
        }
        "?" | "*" | "+" => r#"put it after an item, or in quotes to match it: `"+"`"#,
        _ => return None,
    })
}

/// Advice for the name of a rule that does not exist, if other notations give it a meaning.
pub fn for_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "i" => "a token has no flags after it; write `/(?i)on/`, or declare `ignore_case;`",
        "empty" | "epsilon" => "remove it, as an alternative may be empty",
        "newline" | "nl" | "NEWLINE" | "NL" | "CRLF" => "define it, or write `EOL`",
        "EOF" | "EOI" => {
            "`start` reads to the end of the input with no such token, and `EOL` ends a line"
        }
        "digit" | "DIGIT" => "define it, or write `/[0-9]/`, or read a whole number with `u32`",
        "number" | "NUMBER" | "NUM" | "INT" | "INTEGER" => "define it, or read a number with `i32`",
        "identifier" | "ident" | "IDENTIFIER" | "IDENT" | "ID" => {
            r"define it, or write `text(/[A-Za-z_]\w*/, max = 16)`"
        }
        _ => return None,
    })
}
