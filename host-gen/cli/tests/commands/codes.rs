use crate::Folder;
use serde_json::Value;

#[test]
fn a_suffix_has_its_code_whichever_header_refuses_it() {
    let grammar = r#"
        import "std:scpi";
        messages message until EOL;
        message = scpi_message<command>;
        command = header("SOURce<channel>:VOLTage?", channel = 1..=2) -> Volts
                | header("SOURce<channel>:CURRent?", channel = 1..=4) -> Amperes;
    "#;
    let folder = Folder::new();
    folder.write("supply.gram", grammar);
    folder.write("input", "SOUR3:VOLT?\nSOUR3:CURR?\nSOUR5:CURR?\nSOUR0:VOLT?\n");
    let printed = folder.call("run supply.gram input --json").stdout;
    let code = |line: &str| line.parse::<Value>().unwrap()["error"]["code"].as_i64();
    assert_eq!(
        Vec::from_iter(printed.lines().map(code)),
        [Some(-114), None, Some(-114), Some(-114)]
    );
}
