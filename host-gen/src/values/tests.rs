use super::*;
use crate::diagnostic::Sources;
use crate::grammar::Grammar;

/// Reads rules, of which `m` is the message unless they say otherwise.
pub(crate) fn grammar(rules: &str) -> Grammar {
    let declaration = if rules.contains("messages") { "" } else { "messages m until EOL;" };
    let mut sources = Sources::default();
    let file = sources.add("test.gram", format!("{declaration} {rules}"));
    crate::notation::read(&mut sources, file).expect("the grammar reads")
}

fn describe(values: &Values, value: &Type) -> String {
    let fields = |record: RecordId| {
        let fields = values.records[record].fields.iter();
        let fields =
            fields.map(|it| format!("{}@{}: {}", it.name, it.offset, describe(values, &it.value)));
        format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
    };
    match value {
        Type::Unit => "()".into(),
        Type::Bool => "bool".into(),
        Type::Read(Reading::Integer(_, range)) => format!("{range:?}"),
        Type::Read(reading) => format!("{reading:?}"),
        Type::Option(contents) => format!("{}?", describe(values, contents)),
        Type::List(element, capacity) => format!("[{}; {capacity}]", describe(values, element)),
        Type::Defined(id, _) => match &values.definitions[*id].body {
            Body::Struct(record) => fields(*record),
            Body::Enum(variants) => {
                let variants = variants.iter().map(|variant| match &variant.contents {
                    Contents::Nothing => variant.name.clone(),
                    Contents::Fields(record) => variant.name.clone() + &fields(*record),
                    Contents::Value(value) => {
                        format!("{}({})", variant.name, describe(values, value))
                    }
                });
                format!("<{}>", variants.collect::<Vec<_>>().join("|"))
            }
        },
    }
}

#[track_caller]
fn assert_type(rules: &str, expected: &str) {
    let values = infer(&grammar(rules)).expect("the grammar has a type");
    assert_eq!(describe(&values, &values.message), expected);
}

#[track_caller]
fn assert_refused(rules: &str, cause: &str) {
    let faults = format!("{:?}", infer(&grammar(rules)).expect_err("the grammar has no type"));
    assert!(faults.contains(cause), "{faults}");
}

#[test]
fn aliases_share_a_variant() {
    assert_type(
        r#"m = "a" x:u8(1..=2) y:i16(0..=1) -> A | "b" -> B | "c" y:i16(-1..=0) x:u8(5..=6) z:"z" -> A;"#,
        "<A{x@0: 1..=6, y@1: -1..=1, z@5: bool}|B>",
    );
}

#[test]
fn a_lone_value_is_passed_on() {
    assert_type(r#"m = "0x" ~ u8(hex) ("," | ";");"#, "0..=255");
    assert_type(r#"m = x:("+" u8(0..=1) | n); n = u8(4..=5);"#, "{x@0: 0..=5}");
    assert_type(r#"m = u8 | "none";"#, "0..=255?");
    assert_type(r#"m = "[" u8{1,4} % "," "]";"#, "[0..=255; 4]");
    assert_type(r#"m = sum:xor8(u16(le)) u8(le, equals = sum);"#, "0..=65535");
}

#[test]
fn captures_count_their_occurrences() {
    assert_type(
        r#"m = x:u8? ";" y:u16 ("," y:u16){0,3} z:u8;"#,
        "{x@0: 0..=255?, y@2: [0..=65535; 4], z@11: 0..=255}",
    );
    assert_type(r#"m = p:(x:u8 "," y:u8){2};"#, "{p@0: [{x@0: 0..=255, y@1: 0..=255}; 2]}");
    assert_type(
        r#"m = a:"a"? (b:"b")? c:c d:d?; c = "c"?; d = "d";"#,
        "{a@0: bool, b@1: bool, c@2: bool, d@3: bool}",
    );
}

#[test]
fn a_default_has_the_places_of_the_number_that_is_kept() {
    let rules = r#"m = "a" x:w? = 1; pair = u8 "," u8; w = pair ":" fixed(2);"#;
    let values = infer(&grammar(rules)).unwrap();
    let mut fields = values.records.iter().flat_map(|record| &record.fields);
    assert_eq!(fields.find(|field| field.name == "x").unwrap().default, 100_i32.to_le_bytes());
}

#[test]
fn a_default_must_be_the_same_at_every_scale() {
    let volts = r#"("V" fixed(3) | "mV" fixed(0))"#;
    assert_refused(&format!("m = x:{volts}? = 2;"), "different decimal places");
    assert_refused(&format!("m = x:v? = 2; v = {volts};"), "different decimal places");
    assert_type(&format!("m = x:{volts}? = 0;"), "{x@0: -2147483648..=2147483647}");
}

#[test]
fn literals_name_their_variants() {
    assert_type(
        r#"m = x:("read-only" | "OFF" | "<=" | "-1.5" | "9600" | "m" | "M" | "go" "on" | "\xB5");"#,
        "{x@0: <ReadOnly|Off|LessEquals|Minus1Dot5|N9600|M|M2|GoOn|Xb5>}",
    );
    assert_type(r#"m = x:s; s = "=" t; t = "on" | "off";"#, "{x@0: <On|Off>}");
    assert_type(r#"m = "a" x:"on" -> A | "b" x:("off" | "on") -> A;"#, "<A{x@0: <On|Off>}>");
}

#[test]
fn what_nobody_keeps_needs_no_type() {
    assert_type(r#"m = "a" u8 u8 | "b";"#, "()");
    assert_type(r#"m = "a" u8 | "b" quoted(max = 2);"#, "()");
    assert_type(r#"m = x:u8 junk; junk = ("," y:u8)*;"#, "{x@0: 0..=255}");
}

#[test]
fn several_entries_make_an_enum() {
    assert_type(r#"messages a, b_c until EOL; a = u8; b_c = "b";"#, "<A(0..=255)|BC>");
}

#[test]
fn many_variants_take_a_wide_tag() {
    let size = |variants: usize| {
        let words: Vec<_> = (0..variants).map(|number| format!("\"w{number}\"")).collect();
        infer(&grammar(&format!("m = {};", words.join("|")))).unwrap().message_size()
    };
    assert_eq!((size(256), size(257)), (1, 2));
}

#[test]
fn values_without_a_type_are_explained() {
    assert_refused(r#"m = x:u8*;"#, "any number of times");
    assert_refused(r#"m = "a" -> A | "b";"#, "have a label");
    assert_refused(r#"m = "a" x:u8 -> A | "b" x:i8 -> A;"#, "different types");
    assert_refused(r#"m = x:(u8 | "min" | "max");"#, "only some alternatives");
    assert_refused(r#"m = x:(u8 "," u8);"#, "no value to capture");
    assert_refused(r#"m = x:/[a-z]+/;"#, "no value to capture");
    assert_refused(r#"m = "a" x:u8 | "b" u8;"#, "no field for this value");
    assert_refused(r#"m = x:quoted(max = 1000){1,60};"#, "more than 60000 bytes");
}

#[test]
fn shapes_keep_promises_that_only_narrow() {
    let shapes = |rules| infer(&grammar(rules)).unwrap().shapes();
    let promised = shapes(r#"m = "a" s:quoted(max = 300) x:i16(-5..=5){1,4} y:f32 -> A;"#);
    let keeps = |rules| shapes(rules).as_shapes().keeps(&promised.as_shapes());
    assert_eq!(
        keeps(r#"m = "b" s:quoted(max = 3) x:i16(0..=5){2} y:f32(0.0..=1.0) -> A;"#),
        Ok(())
    );
    assert_eq!(
        keeps(r#"m = "a" s:quoted(max = 3) x:i16(0..=5){2} y:f32(le) -> A;"#),
        Err(gramlet::value::Mismatch::Range)
    );
}
