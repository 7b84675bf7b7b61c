//! Free text in G-code ends where a regular expression over the whole line says.

use crate::Parsers;
use fastrand::Rng;
use regex_automata::meta::Regex;
use serde_json::json;

#[test]
fn only_a_final_star_and_digits_is_a_checksum() {
    let parsers = Parsers::new(r#"import "std:gcode"; messages gcode_line until EOL;"#);
    let checksum = Regex::new(r"\*[0-9]{1,3} {0,3}$").unwrap();
    let random = &mut Rng::with_seed(1);
    let (mut input, mut expected) = (String::new(), Vec::new());
    for _ in 0..5000 {
        let pieces = (0..random.usize(..7))
            .map(|_| random.choice(["*", "*", "7", "41", " ", "a", "(", "%"]).unwrap());
        let mut line = format!("M117 {}", String::from_iter(pieces));
        let xor = |text: &str| text.bytes().fold(0, |sum, byte| sum ^ byte);
        if random.bool() {
            line += &format!("*{}", xor(&line));
        }
        input += &format!("{line}{}", random.choice(["\n", "\r\n", ";*1\n"]).unwrap());
        let (covered, rest) =
            line.split_at(checksum.find(&line).map_or(line.len(), |it| it.start()));
        let is_right = rest.is_empty() || rest[1..].trim().parse() == Ok(xor(covered));
        expected
            .push(is_right.then(|| json!(Some(covered[4..].trim()).filter(|it| !it.is_empty()))));
    }
    let messages = parsers.messages(input.as_bytes(), random);
    assert_eq!(messages.len(), expected.len());
    for (line, (message, expected)) in input.lines().zip(messages.into_iter().zip(expected)) {
        assert_eq!(message.map(|it| it["text"].clone()), expected, "{line}");
    }
}
