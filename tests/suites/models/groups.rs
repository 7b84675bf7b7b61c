//! A group in any order is a count of each member.

use crate::Parsers;
use fastrand::Rng;
use serde_json::{Map, Value, json};

/// How each quota is written, with its fewest and most times.
const QUOTAS: [(&str, usize, usize); 5] =
    [("", 1, 1), ("?", 0, 1), ("{0,2}", 0, 2), ("{1,3}", 1, 3), ("?", 0, 1)];

#[test]
fn a_group_takes_exactly_the_orders_that_keep_its_quotas() {
    let mut accepted = 0;
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let size = random.choice([2, 3, 4, 9, 34]).unwrap();
        let quotas: Vec<_> = (0..size).map(|_| random.choice(QUOTAS).unwrap()).collect();
        // With a shared first word, only the second settles which member it is.
        let (prefix, word) = random.choice([("", ""), (r#""k" "#, "k ")]).unwrap();
        let (separator, between) = random.choice([("", " "), (r#"% ",""#, ",")]).unwrap();
        let members = quotas.iter().enumerate();
        let members =
            members.map(|(it, (quota, ..))| format!(r#"({prefix}"m{it}" f{it}:u8){quota}"#));
        let members = Vec::from_iter(members).join(" & ");
        let grammar =
            format!(r#"messages a until EOL; skip / /; a = "go" ({members}) {separator};"#);

        let (mut input, mut expected) = (String::new(), Vec::new());
        for _ in 0..30 {
            let times = |(member, &(_, least, most))| vec![member; random.usize(least..=most)];
            let mut order: Vec<usize> = quotas.iter().enumerate().flat_map(times).collect();
            order.extend(random.bool().then(|| random.usize(..size)));
            random.shuffle(&mut order);
            order.truncate(order.len().saturating_sub(random.usize(..3) / 2));
            let items: Vec<_> = order.into_iter().map(|member| (member, random.u8(..))).collect();
            let words = items.iter().map(|(member, value)| format!("{word}m{member} {value}"));
            input += &format!("go {}\n", Vec::from_iter(words).join(between));
            expected.push(model(&quotas, &items));
        }
        accepted += expected.iter().flatten().count();
        assert_eq!(
            Parsers::new(&grammar).messages(input.as_bytes(), random),
            expected,
            "{grammar}"
        );
    }
    assert!((300..900).contains(&accepted), "{accepted} of 1200 were right");
}

fn model(quotas: &[(&str, usize, usize)], items: &[(usize, u8)]) -> Option<Value> {
    let fields = quotas.iter().enumerate().map(|(member, &(_, least, most))| {
        let values: Vec<_> = items.iter().filter(|it| it.0 == member).map(|it| it.1).collect();
        let value = if most == 1 { json!(values.first()) } else { json!(values) };
        (least..=most).contains(&values.len()).then(|| (format!("f{member}"), value))
    });
    fields.collect::<Option<Map<_, _>>>().map(Value::Object)
}
