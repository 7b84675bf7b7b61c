//! The body of `Site::leap`.

use super::ladder::Ladder;
use super::paths::Writer;
use super::text::{block, comment, pattern, variant};
use crate::fold::{Folded, Leap, Place, Sweep};

pub fn code(folded: &Folded<'_>, expectations: &[u8]) -> String {
    let ladder = Ladder::new(folded.leap_order());
    let entry =
        |&place: &Place| block(&format!("Site::{} =>", variant(place)), &ladder.entry(place));
    let others = "Site::Tables => return Exit::Tables,\n_ => return Exit::Again(self),\n".into();
    let mut entries =
        block("match self", &folded.leaps.keys().map(entry).chain([others]).collect::<String>());
    // Unless the grammar nests, it is most often a message that has just ended, and one comparison is
    // cheaper than the `match`.
    if ladder.has(folded.home) && folded.steps.0.depth == 0 {
        let shortcut =
            block("if self == <Self as gramlet::fold::Site>::HOME", &ladder.entry(folded.home));
        entries = format!("{shortcut}fence();\n{entries}");
    }
    ladder.write(&entries, |place| {
        comment(folded.steps, expectations, place) + &one_leap(folded, &ladder, place)
    })
}

fn one_leap(folded: &Folded<'_>, ladder: &Ladder, place: Place) -> String {
    let Leap { sweep, width, path } = &folded.leaps[&place];
    let jump = &|target: Place| match ladder.jump(place, target) {
        None if target == place => Some("continue;\n".into()),
        None if ladder.has(target) => {
            Some(format!("return Exit::Leap(Site::{});\n", variant(target)))
        }
        jump => jump,
    };
    let path = Writer { steps: folded.steps, own: None, jump, variable: &|_| None }.path(path);
    let body = [
        sweep.map(self::sweep).unwrap_or_default(),
        block(&format!("if let Some(window) = run.window({width})"), &path),
        format!("core::hint::cold_path();\nreturn Exit::Again(Site::{});\n", variant(place)),
    ];
    "fence();\n".to_owned() + &block("loop", &body.concat())
}

fn sweep(sweep: Sweep) -> String {
    let is_wanted = |symbols| format!("|byte| matches!(byte, {})", pattern(symbols));
    match sweep {
        Sweep::Pass(symbols) => format!("run.pass_while({});\n", is_wanted(symbols)),
        Sweep::PassPlain(plain) => format!("run.pass_plain({plain:?});\n"),
        Sweep::CopyPlain(slot, max, plain) => {
            format!("run.copy_plain({slot}, {max}, {plain:?});\n")
        }
        Sweep::Copy(slot, max, symbols) => {
            format!("run.copy_while({slot}, {max}, {});\n", is_wanted(symbols))
        }
        Sweep::Digits(is_fraction) => format!("run.pass_digits({is_fraction});\n"),
        Sweep::Collect(slot) => format!("run.collect_digits({slot});\n"),
        Sweep::Counted(step) => format!("run.pass_counted(step::{step:?});\n"),
    }
}
