use super::emit;
use crate::values::tests::grammar;
use crate::values::{Values, infer};
use awkward::{Message, OwnedErrorValue, OwnedMessage};
use gramlet::value::{Direct, Source, Value};

/// What the generator writes for the sample, so that the compiler and clippy judge it too.
mod awkward {
    include!("sample/awkward.rs");

    pub fn read<'a>(source: impl super::Source<'a>) -> Option<Message<'a>> {
        read_message(source)
    }
}

fn sample() -> Values {
    infer(&grammar(include_str!("sample/awkward.gram"))).expect("the sample has a type")
}

/// Pads a message with what uncleared memory might hold.
fn memory(message: &[u8]) -> Vec<u8> {
    let mut memory = message.to_vec();
    memory.resize(sample().message_size(), 0xEE);
    memory
}

#[test]
fn the_sample_is_what_the_generator_writes() {
    let emitted = emit(&sample(), true, false);
    assert_eq!(emitted.message_type, "Message<'a>");
    // `UPDATE_EXPECT=1 cargo test` accepts a change.
    expect_test::expect_file!["sample/awkward.rs"].assert_eq(&emitted.code);
}

#[test]
fn typed_owned_and_untyped_values_give_one_json() {
    let cases: [(&[u8], &str); 5] = [
        (
            b"\0\0\xFE\xFF..\x01\xCD\xCC\xCC\x3D\x01",
            r#"{"Error":{"Self":{"type":-2,"self":0.1,"crate":true}}}"#,
        ),
        (
            b"\0\x01\x02\x02hi\x01\0..\0",
            r#"{"Error":{"Owned":{"items":[{"name":"hi","mode":"Minus"},{"name":"","mode":"Plus"}]}}}"#,
        ),
        (
            b"\0\x02\x01\x02\x07\x08\x02\0\x01\x03\0",
            r#"{"Error":{"None":{"data":[7,8],"numbers":[256,3]}}}"#,
        ),
        (b"\0\x03", r#"{"Error":"Bare"}"#),
        (b"\x01\x02\0hi", r#"{"Option":"hi"}"#),
    ];
    let shapes = sample().shapes();
    for (message, json) in cases {
        let memory = memory(message);
        let untyped = Value::new(shapes.as_shapes(), &shapes.labels, &memory);
        let typed = awkward::read(Direct::new(&memory)).expect(json);
        assert_eq!(awkward::read(untyped).as_ref(), Some(&typed));
        assert_eq!(serde_json::to_string(&untyped).unwrap(), json);
        assert_eq!(serde_json::to_string(&typed).unwrap(), json);
        assert_eq!(serde_json::to_string(&typed.into_owned()).unwrap(), json);
    }
}

#[test]
fn an_owned_message_outlives_its_memory() {
    let owned = awkward::read(Direct::new(&memory(b"\0\x03"))).map(Message::into_owned);
    assert_eq!(owned, Some(OwnedMessage::Error(OwnedErrorValue::Bare)));
}

#[test]
fn a_message_need_not_be_a_generated_type() {
    let message_type = |rules| emit(&infer(&grammar(rules)).unwrap(), false, false).message_type;
    assert_eq!(message_type(r#"m = "ping";"#), "()");
    assert_eq!(message_type("m = u8;"), "u8");
    assert_eq!(message_type("m = quoted(max = 4)?;"), "Option<&'a str>");
}

#[test]
fn control_characters_hide_no_markdown() {
    let text = "a\n\u{1} \u{1} \u{1} \u{1} \u{202A} panic!();\n\u{1}- b\tc:\u{1}//d";
    assert_eq!(super::comment(text, ""), "/// a\n/// panic!();\n/// \\- b c\\://d\n");
}
