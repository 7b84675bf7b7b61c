//! Why a device would refuse new tables, by the names of their variants and fields.
//!
//! The verdict is the runtime's, which has only a CRC of the names. This finds the places.

use gramlet::blob::Contents;
use gramlet::update::Firmware;
use gramlet::value::{Kind, Mismatch, Node, Shapes};
use gramlet::{LoadError, Tables, Value};

/// The reasons why the firmware would refuse the blob. There are none if it would take it.
pub fn reasons(firmware: &Firmware<'_>, blob: &[u8]) -> Vec<String> {
    let Err(error) = firmware.load(blob) else { return Vec::new() };
    let (old, mut reasons) = (firmware.built_in(), Vec::new());
    match (error, Tables::load(blob)) {
        (LoadError::Mismatch(_), Ok(new)) => {
            if let Some((old, new)) = Part::at(old.contents(), 0).zip(Part::at(new.contents(), 0)) {
                compare(old, new, "", &mut reasons);
            }
        }
        (LoadError::TooLarge { needed, .. }, _) => {
            let spare = needed - old.memory_bytes();
            reasons.push(format!("{error}; they need firmware built with `spare_ram({spare})`"));
        }
        _ => {}
    }
    if reasons.is_empty() {
        reasons.push(error.to_string());
    }
    reasons
}

fn compare(old: Part<'_>, new: Part<'_>, path: &str, reasons: &mut Vec<String>) {
    let subject = if path.is_empty() { "the message".to_owned() } else { format!("`{path}`") };
    let kinds = [old.node.kind, new.node.kind];
    // A variant without a value is one without fields.
    let have_fields = kinds.iter().all(|kind| matches!(kind, Kind::Unit | Kind::Struct));
    if kinds[0] != kinds[1] && !have_fields {
        let [old, new] = kinds.map(describe);
        return reasons.push(format!("{subject} changes from {old} to {new}"));
    }
    if let Err(mismatch) = new.tables.shapes.keeps_limit(new.node, &old.tables.shapes, old.node) {
        let [most, before] = [new.node.count, old.node.count];
        reasons.push(match mismatch {
            Mismatch::Range => format!("{subject} widens from {} to {}", old.range(), new.range()),
            Mismatch::Capacity => format!("{subject} grows from {before} to {most} elements"),
            _ => format!("{subject} grows from {before} to {most} bytes"),
        });
    }

    let noun = if kinds[0] == Kind::Enum { "variant" } else { "field" };
    let (old, new) = (old.children(), new.children());
    let mut places = Vec::new();
    for child in &old {
        let path = child.path(path);
        match new.iter().position(|other| other.name == child.name) {
            Some(place) => {
                places.push(place);
                compare(*child, new[place], &path, reasons);
            }
            None => reasons.push(format!("the {noun} `{path}` is gone")),
        }
    }
    let added = new.iter().enumerate().filter(|(place, _)| !places.contains(place));
    reasons.extend(added.map(|(_, child)| format!("the {noun} `{}` is new", child.path(path))));
    for pair in places.windows(2).filter(|pair| pair[0] > pair[1]) {
        let [first, second] = [pair[0], pair[1]].map(|place| new[place].path(path));
        reasons.push(format!("the {noun} `{second}` moves before `{first}`"));
    }
}

fn describe(kind: Kind) -> String {
    let words = match kind {
        Kind::Unit => "no value",
        Kind::Text => "text",
        Kind::Bytes => "bytes",
        Kind::Option => "an `Option`",
        Kind::List => "a list",
        Kind::Struct => "a struct",
        Kind::Enum => "an enum",
        primitive => return format!("`{primitive:?}`").to_lowercase(),
    };
    words.to_owned()
}

/// A node of a message's shapes, with its name.
#[derive(Clone, Copy)]
struct Part<'t> {
    tables: &'t Contents<'t>,
    node: Node,
    /// Empty for the root, and for what a list or an `Option` holds.
    name: &'t [u8],
}

impl<'t> Part<'t> {
    fn at(tables: &'t Contents<'t>, index: usize) -> Option<Self> {
        let name = tables.labels.split(|&byte| byte == Shapes::LABEL_END).nth(index);
        Some(Self { tables, node: tables.shapes.node(index)?, name: name.unwrap_or_default() })
    }

    fn children(self) -> Vec<Self> {
        let indices = (usize::from(self.node.link)..).take(self.node.child_count().into());
        indices.filter_map(|index| Self::at(self.tables, index)).collect()
    }

    fn path(self, parent: &str) -> String {
        let dot = if parent.is_empty() || self.name.is_empty() { "" } else { "." };
        format!("{parent}{dot}{}", String::from_utf8_lossy(self.name))
    }

    /// The range of a number.
    fn range(self) -> String {
        let Self { tables, node, .. } = self;
        let Some(width) = node.kind.number_width().filter(|_| node.count > 0) else {
            return format!("any {}", describe(node.kind));
        };
        // Each bound is stored as a message that is just that number would be.
        let nodes = Node { offset: 0, count: 0, ..node }.to_bytes();
        let shapes = Shapes { nodes: &nodes, ..tables.shapes };
        let bounds = &tables.shapes.ranges[node.link.into()..];
        let [least, greatest] = [bounds, &bounds[width..]].map(|it| Value::new(shapes, &[], it));
        format!("{least:?}..={greatest:?}")
    }
}
