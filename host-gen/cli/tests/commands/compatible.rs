use crate::Folder;
use serde_json::{Value, json};

const OLD: &str = r#"messages command until EOL;
skip / +/;
command =
    "help" -> Help
  | "led" index:u8(0..=7) state:("on" | "off") -> Led
  | "name" name:quoted(max = 8) -> Name
  | "trim" steps:i16(-5..=5){1,3} -> Trim
  ;
"#;

fn edited(edits: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("old.gram", OLD);
    let new = edits.iter().fold(OLD.to_owned(), |grammar, (old, new)| {
        assert!(grammar.contains(old), "the grammar has no `{old}`");
        grammar.replace(old, new)
    });
    folder.write("new.gram", new);
    folder
}

#[test]
fn spellings_and_narrower_limits_are_compatible_as_grammars_and_as_blobs() {
    let folder = edited(&[("\"led\"", "\"lamp\""), ("0..=7", "1..=3"), ("max = 8", "max = 4")]);
    folder.succeed("build old.gram -o .");
    folder.succeed("build new.gram -o .");
    let bytes = std::fs::read(folder.path("new.tables")).unwrap().len() + 32;
    for files in ["old.gram new.gram", "old.tables new.gram", "old.gram new.tables"] {
        let output = folder.succeed(&format!("check --compatible {files}"));
        assert_eq!(output, format!("compatible, and takes {bytes} bytes of a slot\n"));
    }
    let output = folder.succeed("check --json --compatible old.tables new.tables");
    let expected = json!({"compatible": true, "reasons": [], "slot_bytes": bytes});
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), expected);
}

#[test]
fn each_reason_names_its_variant_or_field() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("0..=7", "0..=8", &["`Led.index` widens from 0..=7 to 0..=8"]),
        ("u8(0..=7)", "u8", &["`Led.index` widens from 0..=7 to any `u8`"]),
        ("-5..=5", "-6..=5", &["`Trim.steps` widens from -5..=5 to -6..=5"]),
        ("u8(", "u16(", &["`Led.index` changes from `u8` to `u16`"]),
        ("max = 8)", "max = 8)?", &["`Name.name` changes from text to an `Option`"]),
        ("max = 8", "max = 9", &["`Name.name` grows from 8 to 9 bytes"]),
        ("{1,3}", "{1,4}", &["`Trim.steps` grows from 3 to 4 elements"]),
        ("-> Help", "-> Help | \"go\" -> Go", &["the variant `Go` is new"]),
        ("\"help\"", "\"help\" page:u8", &["the field `Help.page` is new"]),
        ("index:", "pin:", &["the field `Led.index` is gone", "the field `Led.pin` is new"]),
        (
            "\"on\" | \"off\"",
            "\"off\" | \"on\"",
            &["the variant `Led.state.Off` moves before `Led.state.On`"],
        ),
    ];
    for (old, new, reasons) in cases {
        let outcome = edited(&[(old, new)]).call("check --compatible old.gram new.gram");
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(1), ""), "{new}");
        assert_eq!(outcome.stdout, format!("not compatible:\n  {}\n", reasons.join("\n  ")));
    }
}

#[test]
fn the_spare_ram_that_it_asks_for_is_just_enough() {
    let hungry = "-> Help | \"what\" u64 s:xor8(\"?\") u8(equals = s) -> Help";
    let folder = edited(&[("-> Help", hungry)]);
    let call =
        |spare| folder.call(&format!("check --compatible old.gram new.gram --spare-ram {spare}"));
    let advice = call(0).stdout;
    let spare: u16 = advice.split(['(', ')']).nth(1).expect(&advice).parse().unwrap();
    assert_eq!([call(spare - 1).status, call(spare).status], [Some(1), Some(0)]);
}

#[test]
fn damage_is_a_verdict_on_new_tables_and_a_failure_in_old_ones() {
    let folder = edited(&[]);
    folder.succeed("build new.gram -o .");
    folder.write("cut.tables", &std::fs::read(folder.path("new.tables")).unwrap()[..50]);
    let outcome = folder.call("check --compatible old.gram cut.tables");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stdout.contains("damaged"), "{}", outcome.stdout);
    folder.assert_fails("check --compatible cut.tables new.gram", "damaged");
}

#[test]
fn parsers_without_with_tables_take_nothing() {
    let folder = Folder::new();
    folder.write("list.gram", "messages top until EOL; top = \"n\" items:u8* % \",\";");
    folder.write("stream.gram", "messages top; top = \"s\" n:u8(le) data:stream(n);");
    for grammar in ["list.gram", "stream.gram"] {
        folder
            .assert_fails(&format!("check --compatible {grammar} {grammar}"), "cannot be replaced");
    }
    folder.assert_fails("check console.gram --spare-ram 8", "--compatible");
}
