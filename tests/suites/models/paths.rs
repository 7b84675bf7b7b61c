//! The path rule is a matter of text: a command that starts with a letter goes on from the last colon.

use crate::Parsers;
use fastrand::Rng;
use regex_automata::meta::Regex;
use serde_json::{Value, json};

/// Each header, and a pattern for it in which each suffix is a group.
const HEADERS: [(&str, &str); 7] = [
    ("*RST", r"\*RST"),
    ("AAx", "AAX?"),
    ("AAx:BB[:CC]", "AAX?:BB(?::CC)?"),
    ("AAx:CC?", r"AAX?:CC\?"),
    ("[DD<a>:]EE", "(?:DD([1-3])?:)?EE"),
    ("DD<a>:BB<b>:CC", "DD([1-3])?:BB([1-3])?:CC"),
    ("DD<a>:BB<b>:EE", "DD([1-3])?:BB([1-3])?:EE"),
];

const COMMANDS: &str = "*RST AA aax AA:BB AA:BB:CC AA:CC? EE DD2:EE DD:BB3:CC DD3:BB:EE DD2:BB2:CC BB CC CC? BB2:EE BB:CC DD4:EE";

fn grammar() -> String {
    let alternatives = HEADERS.iter().enumerate().map(|(index, (header, _))| {
        let suffixes = ["a", "b"].into_iter().filter(|it| header.contains(&format!("<{it}>")));
        let ranges: String = suffixes.map(|it| format!(", {it} = 1..=3")).collect();
        format!("header({header:?}{ranges}) n:fixed(0, exp) -> H{index}")
    });
    let alternatives = Vec::from_iter(alternatives).join(" | ");
    format!(r#"import "std:scpi"; messages m until EOL; m = scpi_message<c>; c = {alternatives};"#)
}

fn model(patterns: &[Regex], header: &str, number: u16) -> Option<Value> {
    patterns.iter().enumerate().find_map(|(index, pattern)| {
        let found = pattern.captures_iter(header).next()?;
        let mut fields = json!({"n": number});
        for (name, group) in ["a", "b"].into_iter().zip(1..found.group_len()) {
            fields[name] =
                found.get_group(group).map_or(1, |it| header[it].parse().unwrap()).into();
        }
        Some(json!({format!("H{index}"): fields}))
    })
}

#[test]
fn commands_on_a_line_agree_with_joining_their_text() {
    let patterns = HEADERS.map(|(_, pattern)| Regex::new(&format!("(?i)^{pattern}$")).unwrap());
    let (commands, random) = (Vec::from_iter(COMMANDS.split(' ')), &mut Rng::with_seed(1));
    let (mut input, mut expected, mut relative) = (String::new(), Vec::new(), 0);
    for _ in 0..3000 {
        let (mut path, mut is_right) = (String::new(), true);
        for _ in 0..4 {
            let (command, number) = (*random.choice(&commands).unwrap(), random.u16(..));
            let is_common = command.starts_with('*');
            let root = if !is_common && random.u8(..4) == 0 { ":" } else { "" };
            input += &format!("{root}{command} {number}{}", random.choice([";", " ; "]).unwrap());
            let start = if is_common || root == ":" { "" } else { &path };
            let header = format!("{start}{command}");
            if is_right {
                expected.push(model(&patterns, &header, number));
                is_right = expected.last() != Some(&None);
                relative += usize::from(is_right && !start.is_empty());
            }
            if !is_common {
                path = header[..header.rfind(':').map_or(0, |it| it + 1)].to_owned();
            }
        }
        input += random.choice(["\n", "\r\n"]).unwrap();
    }
    assert!(relative > 200, "only {relative} commands went on from a path");
    assert_eq!(Parsers::new(&grammar()).messages(input.as_bytes(), random), expected);
}
