use crate::Folder;
use serde_json::Value;

#[test]
fn costs_are_the_same_for_people_and_in_json() {
    let folder = Folder::new();
    let text = folder.succeed("check console.gram");
    let report: Value = serde_json::from_str(&folder.succeed("check console.gram --json")).unwrap();
    assert!(text.contains(report["algorithm"].as_str().unwrap()), "{text}");
    assert_eq!([&report["shift_reduce"], &report["reduce_reduce"]], [0, 0]);
    for key in ["states", "table_bytes", "ram_bytes", "most_steps"] {
        let number = report[key].as_u64().unwrap();
        assert!(number > 0 && text.contains(&format!(" {number}")), "{key} in {text}");
    }
}

#[test]
fn conflicts_are_counted_and_explained() {
    let folder = Folder::new();
    folder.write("twice.gram", r#"messages top until EOL; top = "go" -> Walk | "go" -> Run;"#);
    let outcome = folder.call("check twice.gram --json");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(outcome.status, Some(2));
    assert_eq!([&report["shift_reduce"], &report["reduce_reduce"]], [0, 1]);
    assert_eq!(report.get("table_bytes"), Some(&Value::Null));
    assert!(outcome.stderr.contains("after `go`"), "{}", outcome.stderr);
}
