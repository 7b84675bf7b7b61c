use super::{read, rule};
use crate::grammar::{Expression, ExpressionKind, Framing, Lexeme};

/// An expression with all of its grouping shown.
fn shape(expression: &Expression) -> String {
    let children = expression.children().map(shape).collect::<Vec<_>>();
    match &expression.kind {
        ExpressionKind::Token(token) => token.description.replace('"', ""),
        ExpressionKind::Rule(rule) => format!("#{}", rule.index()),
        ExpressionKind::Sequence(items) => {
            let items = items.iter().zip(children);
            let items =
                items.map(|(item, text)| if item.glued { format!("~{text}") } else { text });
            format!("[{}]", items.collect::<Vec<_>>().join(" "))
        }
        ExpressionKind::Choice(_) => format!("({})", children.join("|")),
        ExpressionKind::Repeat(repeat) => {
            let most = repeat.most.map(|most| most.to_string()).unwrap_or_default();
            format!("{}..{most}<{}>", repeat.least, children.join("%"))
        }
        ExpressionKind::Capture(name, _, _) => format!("{}:<{}>", name.text, children[0]),
        ExpressionKind::Checksum(name, kind, _) => {
            format!("{}:{kind}<{}>", name.text, children[0])
        }
    }
}

#[test]
fn items_bind_from_repetition_to_choice() {
    for (body, expected) in [
        (r#"(("a"))"#, "a"),
        ("", "[]"),
        (r#""a" x:"b"? ~ "c"*"#, "[a x:<0..1<b>> ~0..<c>]"),
        (r#"("a" "b" | "c" | )+"#, "1..<([a b]|c|[])>"),
        (r#"x:"a"{1,8} % "," "b"{4} "c"{2,}"#, "[x:<1..8<a%,>> 4..4<b> 2..<c>]"),
        (r#"s:sum8("a" | "b") EOL"#, "[s:sum8<(a|b)> end of line]"),
        (r#"u8 ("," "a")?"#, "[a number in 0..=255 0..1<[, a]>]"),
        (r"/[/\]]\/[]/][[:alpha:]/]/ other; other = /b/", r"[/[/\]]\/[]/][[:alpha:]/]/ #1]"),
    ] {
        let grammar = read(&rule(body));
        assert_eq!(shape(&grammar.rules[0].alternatives[0].expression), expected);
    }
}

#[test]
fn declarations_may_stand_in_any_order() {
    let grammar = read(
        r#"a = "a"; skip SPACE; b = "b"; messages b, a until "END"; SPACE = / +/;
           skip /#.*/ optional; skip / +/; ignore_case;"#,
    );
    assert_eq!(grammar.entries, [1, 0]);
    assert_eq!(grammar.skips.len(), 2);
    assert!(grammar.skip_is_optional && grammar.ignore_case);
    let Framing::Terminated(terminator) = grammar.framing else { panic!("no terminator") };
    assert_eq!(terminator.lexeme, Lexeme::Literal(b"end".to_vec()));
    assert!(matches!(read("messages a; a = /a/;").framing, Framing::SelfFramed));
    assert!(matches!(read("start a; a = /a/;").framing, Framing::Document));
}

#[test]
fn words_of_the_notation_can_name_captures() {
    let words = "left end text level start else then stream skip u8 xor8 until prec";
    let body: String = words.split(' ').map(|word| format!("{word}:u8 ")).collect();
    let grammar = read(&format!("start start; start = left; left = {body};"));
    assert_eq!(grammar.rules[1].alternatives[0].expression.children().count(), 13);
}

#[test]
fn documentation_goes_to_rules_and_alternatives() {
    let grammar = read(
        r#"start a;
        /// First line.
        ///
        ///   Indented.
        //// A ruler.
        a = /// One.
            "1" -> One // Plain.
            /// Two.
          | "2" -> Two
          | /// Three.
            "3" -> Three
          | "4" -> Three;"#,
    );
    let rule = &grammar.rules[0];
    assert_eq!(rule.documentation, "First line.\n\n  Indented.");
    let texts: Vec<_> = rule.alternatives.iter().map(|each| each.documentation.as_str()).collect();
    assert_eq!(texts, ["One.", "Two.", "Three.", ""]);
}

#[test]
fn recursion_that_no_entry_reaches_is_harmless() {
    assert_eq!(read(r#"start a; a = "a"; b = "(" b ")";"#).rules.len(), 2);
}
