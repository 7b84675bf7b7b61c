//! Railroad diagrams, as SVG. The crate `railroad` places and escapes their parts.

use crate::report::model::Anchor;
use crate::report::track::{Kind, Times, Track};
use railroad::{
    Choice, Comment, Diagram, Empty, LabeledBox, Link, Node, NonTerminal, Optional, Repeat,
    Sequence, SimpleEnd, SimpleStart, Stack, Terminal,
};

type Drawing = Box<dyn Node>;

/// A longer sequence goes on in another line, in pixels.
const WIDTH: i64 = 760;

/// What the curves around a part take of that.
const MARGIN: i64 = 50;

pub fn svg(track: &Track) -> String {
    let parts: Vec<Drawing> = vec![Box::new(SimpleStart), draw(track, WIDTH), Box::new(SimpleEnd)];
    let mut diagram = Diagram::new(Sequence::new(parts));
    let width = diagram.compute_geometry().width;
    diagram.attr("width".into()).or_insert(width.to_string());
    diagram.to_string()
}

fn draw(track: &Track, width: i64) -> Drawing {
    let inner = |track: &Track| draw(track, width - MARGIN);
    match track {
        Track::Stop(kind, text, anchor) => stop(*kind, text.clone(), anchor.as_ref()),
        Track::Remark(text) => remark(text.clone()),
        Track::Sequence(items) => lines(items.iter().map(inner), width),
        Track::Choice(branches) => Box::new(Choice::new(branches.iter().map(inner).collect())),
        Track::Repeat(item, times, separator) => {
            repeat(inner(item), times, separator.as_deref().map(inner))
        }
        Track::AnyOrder(members, separator) => {
            let members = members.iter().map(|member| match member {
                Track::Repeat(item, Times::Between(least, most), None) => {
                    Box::new(Sequence::new(vec![inner(item), remark(quota(*least, *most))]))
                }
                _ => inner(member),
            });
            let back = separator.as_deref().map_or(Box::new(Empty) as Drawing, inner);
            framed(
                "in any order".into(),
                Box::new(Repeat::new(Choice::new(members.collect()), back)),
            )
        }
        Track::Capture(name, item, default) => {
            let default = default.as_ref().map(|it| format!(" = {it}")).unwrap_or_default();
            match &**item {
                Track::Stop(kind, text, anchor) => {
                    stop(*kind, format!("{name}:{text}{default}"), anchor.as_ref())
                }
                _ => framed(format!("{name}{default}"), inner(item)),
            }
        }
        Track::Frame(heading, item) => framed(heading.clone(), inner(item)),
    }
}

fn stop(kind: Kind, text: String, anchor: Option<&Anchor>) -> Drawing {
    // SVG would show a run of spaces as one.
    let text = text.replace("  ", "\u{a0}\u{a0}");
    let coloured = |colour: &str| {
        let mut terminal = Terminal::new(text.clone());
        terminal.attr("data-kind".into()).or_insert(colour.into());
        Box::new(terminal)
    };
    let drawing: Drawing = match kind {
        Kind::Literal => coloured("literal"),
        Kind::Token => coloured("token"),
        Kind::Reader => coloured("reader"),
        Kind::Rule => Box::new(NonTerminal::new(text)),
    };
    match anchor {
        Some(anchor) => Box::new(Link::new(drawing, format!("#{anchor}"))),
        None => drawing,
    }
}

fn remark(text: String) -> Drawing {
    Box::new(Comment::new(text))
}

fn framed(heading: String, inner: Drawing) -> Drawing {
    Box::new(LabeledBox::new(inner, Comment::new(heading)))
}

/// The items in turn, in as many lines as they need.
fn lines(items: impl Iterator<Item = Drawing>, width: i64) -> Drawing {
    let (mut lines, mut used) = (vec![Vec::new()], 0);
    for item in items {
        let own = item.compute_geometry().width + MARGIN / 4;
        if used > 0 && used + own > width.max(WIDTH / 2) {
            lines.push(Vec::new());
            used = 0;
        }
        used += own;
        lines.last_mut().expect("there is a line").push(item);
    }
    match <[_; 1]>::try_from(lines) {
        Ok([line]) if line.is_empty() => Box::new(Empty),
        Ok([line]) => Box::new(Sequence::new(line)),
        Err(lines) => Box::new(Stack::new(lines.into_iter().map(Sequence::new).collect())),
    }
}

fn repeat(item: Drawing, times: &Times, separator: Option<Drawing>) -> Drawing {
    let (is_optional, bounds) = match *times {
        Times::Between(0, Some(1)) => return Box::new(Optional::new(item)),
        Times::Between(least @ (0 | 1), None) => (least == 0, None),
        Times::Between(least, most) => (least == 0, Some(quota(least, most))),
        Times::Counted(ref count, most) => (true, Some(format!("{count} times, at most {most}"))),
    };
    let back = Vec::from_iter(separator.into_iter().chain(bounds.map(remark)));
    let repeated = Repeat::new(item, lines(back.into_iter(), WIDTH));
    if is_optional { Box::new(Optional::new(repeated)) } else { Box::new(repeated) }
}

fn quota(least: u32, most: Option<u32>) -> String {
    match (least, most) {
        (0, Some(1)) => "optional".into(),
        (0, None) => "any number".into(),
        (_, None) => format!("at least {least}"),
        (0, Some(most)) => format!("at most {most}"),
        (_, Some(most)) if most == least => format!("exactly {most}"),
        (_, Some(most)) => format!("{least} to {most}"),
    }
}
