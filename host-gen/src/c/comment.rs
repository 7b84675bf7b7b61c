//! The author's text as a C comment.

use crate::rust::types::is_unprintable;

/// A comment with its line end, or nothing for no text. The text can neither end it nor draw a warning.
pub fn comment(text: &str) -> String {
    match &Vec::from_iter(text.trim().lines().map(escape))[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        lines => {
            let lines = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n");
            format!("/**\n{} */\n", String::from_iter(lines))
        }
    }
}

fn escape(line: &str) -> String {
    let mut escaped = String::new();
    for character in line.trim().replace('\t', " ").chars().filter(|&it| !is_unprintable(it)) {
        // `??/` is a trigraph for the backslash.
        let splits = match character {
            '/' => escaped.ends_with('*') || escaped.ends_with("??"),
            '*' => escaped.ends_with('/'),
            _ => false,
        };
        escaped.extend(splits.then_some(' ').into_iter().chain([character]));
    }
    escaped
}
