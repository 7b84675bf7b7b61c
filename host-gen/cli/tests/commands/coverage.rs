//! `gramlet run --coverage`

use crate::Folder;
use fastrand::Rng;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn coverage(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Value {
    folder.write("input", input);
    let outcome = folder.call(&format!("run {arguments} input --coverage --json"));
    assert_eq!(outcome.stderr, "");
    outcome.stdout.lines().last().unwrap().parse::<Value>().unwrap()["coverage"].take()
}

fn missed<'c>(coverage: &'c Value, key: &str) -> Vec<&'c Value> {
    coverage["missed"].as_array().unwrap().iter().map(|it| &it[key]).collect()
}

#[test]
fn only_right_messages_count_and_each_miss_has_its_place() {
    let folder = Folder::new();
    let input = "led 3 on\nled 3 off now\n";
    let miss = |column, text| json!({"rule": "command", "file": "console.gram", "line": 3, "column": column, "text": text});
    let misses = [miss(11, r#""help""#), miss(64, r#""off""#)];
    let expected = json!({"reached": 2, "alternatives": 4, "missed": misses});
    assert_eq!(coverage(&folder, "console.gram", input), expected);
    let printed = folder.call("run console.gram input --coverage").stdout;
    let ending = "console.gram:3:64: missed in `command`: \"off\"\ncoverage: 2 of 4 alternatives\n";
    assert!(printed.ends_with(ending), "{printed}");
}

#[test]
fn what_the_author_wrote_counts_and_not_what_it_is_written_out_to() {
    let folder = Folder::new();
    folder.write("parts.gram", r#"unused = "u" | "v"; digit = "0" | "1";"#);
    let grammar = r##"import "parts.gram"; messages first, second until /[;\n]/; skip / +/;
        first = header("A[:B]:C") -> Set | "#" -> _ | ">" end -> Prompt then second
          | both<"x"> -> X | both<"y"> -> Y | "n" n:u8 ("p" | "q"){n, max = 3} -> Counted;
        second = "d" digit -> Loose | tight("t" digit) -> Tight;
        both<word> = word word;"##;
    folder.write("any.gram", grammar);
    let found = coverage(&folder, "any.gram", "A:C\n#\n>t0\nx x\nn 1 q\n");
    assert_eq!(found["alternatives"], 12);
    let texts = BTreeSet::from_iter(missed(&found, "text").into_iter().filter_map(Value::as_str));
    assert_eq!(texts, [r#"both<"y">"#, r#""p""#, r#""d" digit"#, r#""1""#].into());
}

#[test]
fn yacc_and_pgen_files_have_coverage() {
    let folder = Folder::new();
    folder.write("sum.y", "%token N\n%left '+' '-'\n%%\ne: e '+' e | e '-' e | N;\n");
    assert_eq!(missed(&coverage(&folder, "sum.y --tokens", "N + N"), "text"), ["e '-' e"]);
    folder.write("call.pgen", "call: NAME '(' list ')'\nlist: [call (',' call)* [',']]\n");
    let found = coverage(&folder, "call.pgen --tokens", "NAME ( NAME ( ) , )");
    assert_eq!(missed(&found, "text"), ["',' call"]);
}

#[test]
fn the_largest_ready_made_grammar_has_coverage() {
    let found = coverage(&Folder::new(), "std:xpath", "//a[1]");
    let texts = missed(&found, "text");
    assert!(texts.contains(&&json!("LITERAL")) && !texts.contains(&&json!("NUMBER")), "{found}");
}

/// `"<" group ">"`, whose branches each have a word, a column in the grammar, and perhaps a group.
/// There are so few forms that many groups are alike, and share one hidden rule.
struct Group {
    form: usize,
    branches: Vec<(&'static str, usize, Option<Group>)>,
}

/// What stands before, between and after the branches, and how many there are.
const FORMS: [(&str, &str, &str, usize); 5] = [
    ("(", " | ", ")", 2),
    ("(", "", ")?", 1),
    ("(", " | ", ")*", 2),
    ("(", "", "){0,5}", 1),
    ("((", ")? & (", ")?)", 2),
];

impl Group {
    fn write(random: &mut Rng, forms: usize, depth: usize, text: &mut String) -> Self {
        let form = random.usize(..forms);
        let (before, between, after, count) = FORMS[form];
        *text += r#" "<" "#;
        let branches = ["a", "b"].into_iter().zip([before, between]).take(count);
        let branches = branches.map(|(word, opening)| {
            *text += opening;
            let column = text.len() + 1;
            *text += &format!("{word:?}");
            let nests = depth > 0 && random.bool();
            (word, column, nests.then(|| Self::write(random, forms, depth - 1, text)))
        });
        let branches = branches.collect();
        *text += &format!(r#"{after} ">""#);
        Self { form, branches }
    }

    fn derive(&self, random: &mut Rng, input: &mut String, reached: &mut BTreeSet<usize>) {
        *input += " <";
        for _ in 0..random.usize([1..2, 0..2, 0..3, 0..3, 0..2][self.form].clone()) {
            let (word, column, inner) = random.choice(&self.branches).unwrap();
            reached.insert(*column);
            *input += &format!(" {word}");
            inner.iter().for_each(|inner| inner.derive(random, input, reached));
        }
        *input += " >";
    }

    fn columns(&self) -> Vec<usize> {
        let own = |(_, column, inner): &(_, usize, Option<Self>)| {
            [*column].into_iter().chain(inner.iter().flat_map(Self::columns)).collect::<Vec<_>>()
        };
        self.branches.iter().flat_map(own).collect()
    }
}

#[test]
fn random_inputs_miss_what_their_derivations_left_out() {
    let folder = Folder::new();
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let options =
            ["", " --chunk 1", " --tokens", " --tokens --algorithm ll1"][seed as usize % 4];
        // Only a parser of bytes takes groups in any order.
        let forms = FORMS.len() - usize::from(options.contains("tokens"));
        let mut text = r#"messages m until ";"; skip / +/; m ="#.to_owned();
        let groups = [(); 3].map(|()| Group::write(random, forms, 2, &mut text));
        folder.write("random.gram", format!("{text};"));

        let (mut input, mut reached) = (String::new(), BTreeSet::new());
        groups.iter().for_each(|it| it.derive(random, &mut input, &mut BTreeSet::new()));
        input += " wrong ;";
        groups.iter().for_each(|it| it.derive(random, &mut input, &mut reached));
        let found = coverage(&folder, &format!("random.gram{options}"), &input);
        let all = groups.iter().flat_map(Group::columns);
        let expected = Vec::from_iter(all.filter(|column| !reached.contains(column)));
        assert_eq!(json!(missed(&found, "column")), json!(expected), "{text}\n{input}");
    }
}
