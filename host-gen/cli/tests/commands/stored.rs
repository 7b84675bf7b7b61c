//! Blobs that users may have stored. Never build these again: a new format adds a folder of its own.

use crate::{Folder, json_lines};
use gramlet::blob::{MAGIC, VERSION};
use serde_json::{Value, json};
use std::path::Path;

/// What a stored blob makes of some input. An error is given by its code, or else its kind.
fn results(blob: &str, options: &str, input: impl AsRef<[u8]>) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(blob);
    let folder = Folder::new();
    folder.write("stored.tables", std::fs::read(path).unwrap());
    folder.write("input", input);
    let outcome = folder.call(&format!("run stored.tables input {options}"));
    assert_eq!(outcome.stderr, "");
    let gist = |it: Value| {
        it.get("ok").or(it["error"].get("code")).unwrap_or(&it["error"]["kind"]).clone()
    };
    json_lines(&outcome.stdout).into_iter().map(gist).collect()
}

#[test]
fn format_1_keeps_its_meaning() {
    for options in ["--json", "--json --chunk 1"] {
        let commands = "led 3 on\nled 8 on\nname \"a\\\"b\"\nsend :hi 1.5 -2\nstop -5000000000\n";
        let expected = json!([
            {"Command": {"Led": {"index": 3, "state": "On"}}},
            "range",
            {"Command": {"Name": {"name": "a\"b"}}},
            {"Command": {"Send": {"data": [104, 105], "gains": [1.5, -2.0]}}},
            {"Command": {"Stop": {"at": -5_000_000_000_i64}}},
        ]);
        assert_eq!(results("format-1/device.tables", options, commands), expected);

        let frames = b"\xB5\x62\x05\x01\x02\x00\x06\x01\x0F\x38$HEHDT,274.07,T*00\r\n";
        let expected = json!([{"Packet": {"body": {"Ack": {"class": 6, "id": 1}}}}, "checksum"]);
        assert_eq!(results("format-1/receiver.tables", options, frames), expected);

        let deep = "[".repeat(200);
        for (document, expected) in [(r#"{"é": [1e3, {}]}"#, Value::Null), (&deep, json!("depth"))]
        {
            assert_eq!(results("format-1/json.tables", options, document), json!([expected]));
        }
    }
    let tree = json!([["list", ["list"], ["element", "ITEM", "?"]]]);
    assert_eq!(results("format-1/list.tables", "--json --tokens --tree", "ITEM ?"), tree);
}

#[test]
fn format_2_keeps_its_meaning() {
    for options in ["--json", "--json --chunk 1"] {
        let frames = b"P\x03\xDB\xDC\x01\xDB\xDD\xC0I\xDB\x01\xC0I\x03\xC0";
        let expected = json!([
            {"Publish": {"length": 3, "id": 0xC0, "payload": [1, 0xDB]}},
            "syntax",
            {"Signed": {"value": -2}},
        ]);
        assert_eq!(results("format-2/slip.tables", options, frames), expected);

        let frames = b"\x02\x01\x03\xE4\x0C\x00\x09\x02ab\x00";
        let expected = json!([{"Sample": {"channel": 0, "millivolts": 3300}}, "syntax"]);
        assert_eq!(results("format-2/cobs.tables", options, frames), expected);

        let commands = "SOUR:VOLT 1.5 kV;VOLT?;LEV?\nTRAC:DATA #13a\nb;*RST\nSOUR:VOLT 1 A\n";
        let expected = json!([
            {"SetVoltage": {"level": {"Millivolts": 1_500_000}}},
            "GetVoltage",
            -113,
            {"SetTrace": {"digits": 1, "length": 3, "data": [97, 10, 98]}},
            "Reset",
            -131,
        ]);
        assert_eq!(results("format-2/instrument.tables", options, commands), expected);

        let document = r#"{"limits": [1.5], "x": [{}], "network": {"host": "h"}, "name": "n"}"#;
        let expected = json!([{
            "name": "n", "baud": 115_200, "echo": false, "limits": [1500],
            "network": {"host": "h", "port": 1883},
        }]);
        assert_eq!(results("format-2/config.tables", options, document), expected);

        let words = json!([{"letter": "M", "value": 117_000_000}]);
        let expected =
            json!([{"is_optional": false, "words": words, "strings": [], "text": "a b"}]);
        assert_eq!(results("format-2/gcode.tables", options, "M117 a b  ;c\n"), expected);
    }
    let tree = json!([["list", ["list"], ["element", "ITEM", "?"]]]);
    assert_eq!(results("format-2/list.tables", "--json --tokens --tree", "ITEM ?"), tree);
}

#[test]
fn each_format_has_stored_blobs() {
    for version in 1..=VERSION {
        let paths =
            gramlet_tests::files(&format!("host-gen/cli/tests/stored/format-{version}"), "tables");
        let versions =
            Vec::from_iter(paths.iter().map(|it| std::fs::read(it).unwrap()[MAGIC.len()]));
        assert!(!versions.is_empty() && versions.iter().all(|&it| it == version), "{versions:?}");
    }
}
