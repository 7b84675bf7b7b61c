//! Messages in SLIP and COBS frames.

use crate::Folder;

const GRAMMAR: &str = r#"messages ping in cobs; ping = "\x01" id:u16(le);"#;

#[test]
fn a_grammar_and_its_blob_read_frames() {
    let folder = Folder::new();
    folder.write("ping.gram", GRAMMAR);
    folder.write("input", b"\x02\x01\x02\x01\x00\x04\x01\x00\x04\x01\x02\x03");
    folder.succeed("build ping.gram -o .");
    let expected = r#"{"id":256}
error: line 2, column 3: expected the rest of the COBS block
  | 04 01 00 04 01 02 03
  |       ^
{"id":770}
"#;
    for arguments in ["ping.gram input", "ping.tables input --chunk 1"] {
        let outcome = folder.call(&format!("run {arguments}"));
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), expected));
    }
}

#[test]
fn parsers_of_tokens_refuse_frames() {
    let folder = Folder::new();
    folder.write("words.gram", "messages pair in slip; token WORD; pair = WORD WORD;");
    for arguments in ["check words.gram", "run words.gram --tokens", "build words.gram -o ."] {
        folder.assert_fails(arguments, "`in slip` cannot go with a parser of tokens");
    }
}
