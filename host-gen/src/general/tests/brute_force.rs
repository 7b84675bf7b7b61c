//! Counts trees straight from a grammar's expressions, by listing each rule's rows of children.

use crate::grammar::{Expression, ExpressionKind, Grammar, RuleId};
use gramlet::general::Trees;
use std::collections::{BTreeMap, BTreeSet};

/// A rule, or a token as `None`, with its start and its end.
type Child = (Option<RuleId>, usize, usize);

/// Where some children end, and those children. `None` stands for rows without number.
type Rows = BTreeSet<(usize, Option<Vec<Child>>)>;

const MOST_ROWS: usize = 300;

struct Search<'a> {
    grammar: &'a Grammar,
    input: &'a [String],
    matches: BTreeSet<Child>,
}

/// The trees of an input, unless there are too many rows to list.
pub fn trees(grammar: &Grammar, input: &[String]) -> Option<Trees> {
    let mut search = Search { grammar, input, matches: BTreeSet::new() };
    loop {
        let known = search.matches.len();
        for (rule, start) in
            grammar.reachable().into_iter().flat_map(|it| (0..=input.len()).map(move |at| (it, at)))
        {
            let rows = search.rule(rule, start)?;
            search.matches.extend(rows.iter().map(|&(end, _)| (Some(rule), start, end)));
        }
        if search.matches.len() == known {
            let count =
                search.count((Some(grammar.entries[0]), 0, input.len()), &mut BTreeMap::new());
            return Some(
                count.map_or(Trees::Infinite, |it| {
                    it.try_into().map_or(Trees::Many, Trees::Exactly)
                }),
            );
        }
    }
}

impl Search<'_> {
    /// `None` is infinite, which is also what a child counts as while it is being counted.
    fn count(&self, child: Child, counts: &mut BTreeMap<Child, Option<u128>>) -> Option<u128> {
        let (Some(rule), start, end) = child else { return Some(1) };
        if let Some(&count) = counts.get(&child) {
            return count;
        }
        counts.insert(child, None);
        let rows = self.rule(rule, start).unwrap().into_iter().filter(|row| row.0 == end);
        let count = rows
            .map(|(_, row)| row?.iter().map(|&it| self.count(it, counts)).product::<Option<u128>>())
            .sum();
        counts.insert(child, count);
        count
    }

    fn rule(&self, rule: RuleId, start: usize) -> Option<Rows> {
        let alternatives = self.grammar.rules[rule].alternatives.iter().map(|it| &it.expression);
        self.any(alternatives, &Rows::from([(start, Some(Vec::new()))]))
    }

    fn any<'e>(
        &self,
        mut branches: impl Iterator<Item = &'e Expression>,
        rows: &Rows,
    ) -> Option<Rows> {
        branches.try_fold(Rows::new(), |all, branch| Some(&all | &self.extend(rows, branch)?))
    }

    fn extend(&self, rows: &Rows, expression: &Expression) -> Option<Rows> {
        let append = |rule, fits: &dyn Fn(usize, usize) -> bool| {
            let longer = rows.iter().flat_map(|(start, row)| {
                let ends = (*start..=self.input.len()).filter(move |&end| fits(*start, end));
                ends.map(move |end| {
                    (end, row.as_ref().map(|row| [&row[..], &[(rule, *start, end)]].concat()))
                })
            });
            Some(Rows::from_iter(longer)).filter(|rows| rows.len() <= MOST_ROWS)
        };
        match &expression.kind {
            ExpressionKind::Token(it) => {
                append(None, &|start, end| self.input[start..end] == [it.word()])
            }
            &ExpressionKind::Rule(it) => {
                append(Some(it), &|start, end| self.matches.contains(&(Some(it), start, end)))
            }
            ExpressionKind::Choice(branches) => self.any(branches.iter(), rows),
            ExpressionKind::Repeat(repeat) => {
                let copy = |rows: &Rows, is_first: bool| {
                    let separator = repeat.separator.iter().filter(|_| !is_first);
                    separator
                        .chain([&repeat.item])
                        .try_fold(rows.clone(), |rows, it| self.extend(&rows, it))
                };
                let (mut all, mut latest) = (Rows::new(), rows.clone());
                for done in 0..repeat.most.unwrap_or(repeat.least.max(1)) {
                    if done >= repeat.least {
                        all.extend(latest.clone());
                    }
                    latest = copy(&latest, done == 0)?;
                }
                let (mut pending, mut seen) = (Vec::from_iter(latest), Rows::new());
                while let Some(row) = pending.pop() {
                    if seen.insert(row.clone()) && repeat.most.is_none() {
                        // A copy that adds children and takes no token can come again and again.
                        let longer = copy(&Rows::from([row.clone()]), false)?.into_iter();
                        pending.extend(
                            longer.map(
                                |it| if it.0 == row.0 && it != row { (it.0, None) } else { it },
                            ),
                        );
                    }
                }
                Some(&all | &seen)
            }
            _ => expression.children().try_fold(rows.clone(), |rows, it| self.extend(&rows, it)),
        }
    }
}
