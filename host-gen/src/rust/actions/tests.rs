//! Grammars whose code needs care, or Rust would refuse it.

use crate::compile::{RustOptions, compile};
use crate::values::tests::grammar;

fn code(rules: &str) -> String {
    compile(&grammar(rules)).unwrap().rust("test", &RustOptions::default()).code
}

#[test]
fn no_import_hides_an_enum_of_literals() {
    let code = code(r#"m = "(" inner:m ")" -> Nest | run:("a" | "b") direct:("c" | "d") -> Leaf;"#);
    assert!(code.contains("Some(Run2::A)") && code.contains("Some(Direct2::C)"), "{code}");
}

#[test]
fn a_message_with_no_type_of_the_user_has_no_parameter() {
    let code = code(
        r#"messages m, n until EOL; m = "(" v:m ")" | v:u8; n = "[" v:n "]" | v:quoted(max = 3);"#,
    );
    assert!(code.contains("pub enum Message {") && code.contains("Output = Message;"), "{code}");
}
