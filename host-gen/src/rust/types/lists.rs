//! Reads a message's lists into the place where it is handed over. A list that is moved there
//! afterwards costs a copy of all its room, and the compiler makes several.

use super::reader::{INLINE, PARAMETER, field_source};
use super::{Emitter, block, indent};
use crate::values::{Body, Type};

impl Emitter<'_> {
    /// The methods `outline` and `fill` of the `Definition`, if the message is a struct with lists.
    pub(super) fn filling_methods(&self) -> Option<String> {
        let Type::Defined(id, _) = self.values.message else { return None };
        let Body::Struct(record) = self.values.definitions[id].body else { return None };
        let (mut values, mut fills) = (Vec::new(), Vec::new());
        for (position, (field, identifier)) in self.named_fields(record).enumerate() {
            let (name, source) = (identifier.code, field_source(position, field));
            let Type::List(element, _) = &field.value else {
                values.push(format!("{name}: {}?,", self.read(&field.value, &source)));
                continue;
            };
            let (stride, read) = (element.stride(), self.read(element, "source"));
            values.push(format!("{name}: gramlet::heapless::Vec::new(),"));
            fills.push(format!("{source}.fill(&mut message.{name}, {stride}, |source| {read})?;"));
        }
        if fills.is_empty() {
            return None;
        }
        let unused = if fills.len() == values.len() { "_" } else { "" };
        let outline = block(
            &format!("fn outline<'a>({unused}{PARAMETER}) -> Option<Self::Message<'a>>"),
            [format!("Some({})", block(&self.names[id].borrowed, values))],
        );
        let fill = block(
            &format!("fn fill<'a>({PARAMETER}, message: &mut Self::Message<'a>) -> Option<()>"),
            fills.into_iter().chain(["Some(())".into()]),
        );
        Some([outline, fill].map(|it| format!("\n{}", indent(&format!("{INLINE}{it}")))).concat())
    }
}
