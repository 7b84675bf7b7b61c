//! The value stack of a parser of bytes, whose program reports its shifts and reductions as events.

use super::Emitter;
use super::stack::{arm, variant};
use crate::actions::{Scanned, Slot, TypeId};
use crate::grammar::Reading;
use crate::rust::types::ALLOW;
use crate::script::{Event, Reach, Script};

/// The types that the generated `event` imports.
pub(super) const IMPORTED: &str = "Direct Run";

impl Emitter<'_> {
    /// The members of `Actions` that only a parser of bytes has.
    pub(super) fn stream_methods(&self) -> String {
        let streams = self.streams.iter().map(|(&id, [start, push])| {
            let stream = self.type_name(id, "Self");
            format!(
                "
    /// Begins a stream.
    fn {start}(&mut self) -> {stream};
    /// Takes its next bytes, which may end inside a character.
    fn {push}(&mut self, stream: &mut {stream}, bytes: &[u8]);\n"
            )
        });
        streams.collect::<String>()
            + "
    /// The message is wrong or was dropped, and so are the values that were made for it.
    fn abandon(&mut self) {}\n"
    }

    pub(super) fn listener(&self, script: &Script) -> String {
        let reductions = script.events.iter().filter_map(|event| match event {
            Event::Reduce(reduction) => Some(reduction),
            Event::Shift(_) => None,
        });
        let slots = self.slots(reductions);
        let arms = script.runs.iter().enumerate().map(|(number, run)| {
            let lines = run.iter().flat_map(|&id| match &script.events[id] {
                Event::Reduce(reduction) => self.statements(reduction, "stack"),
                Event::Shift(id) => self.shift(*id),
            });
            let Reach { before, after, width } = script.reach(run);
            let first =
                format!("let mut stack = Run::<_, {width}>::on(&mut self.0, {before}, {after})?;");
            let lines = [first].into_iter().chain(lines).chain(["stack.close()?;".into()]);
            arm(number, &lines.collect::<Vec<_>>())
        });
        let streams = script.events.iter().enumerate().filter_map(|(number, event)| {
            let Event::Shift(id) = *event else { return None };
            let ([start, push], open) = self.stream(id)?;
            let lines = [
                format!("let stream = {open}.get_or_insert_with(|| A::{start}(actions));"),
                format!("A::{push}(actions, stream, bytes);"),
            ];
            Some(arm(number, &lines))
        });
        let (arms, streams): (String, String) = (arms.collect(), streams.collect());
        let (output, finish) = self.output();
        let (most_values, events) = (script.most_values, script.runs.len());
        let open = |&id| format!("Option<{}>,", self.type_name(id, "A"));
        let open: String = self.streams.keys().map(open).collect();
        let none = "None,".repeat(self.streams.len());
        format!(
            "
{ALLOW}enum Slot<A: Actions> {{
{slots}    Never(core::convert::Infallible, core::marker::PhantomData<A>),
}}

/// The values of the symbols on the parser's stack, and of each type of stream the one under way.
{ALLOW}pub struct Values<A: Actions>(gramlet::tokens::ValueStack<Slot<A>, {most_values}>, ({open}));

{ALLOW}#[allow(irrefutable_let_patterns, unreachable_patterns, unused)]
impl<A: Actions> gramlet::actions::Values for Values<A> {{
    type Actions = A;
    type Output = {output};

    const EMPTY: Self = Self(gramlet::tokens::ValueStack::new(), ({none}));
    const EVENTS: usize = {events};

    #[inline(always)]
    fn event(&mut self, actions: &mut A, number: u16, memory: &[u8], slot: usize) -> Option<()> {{
        use gramlet::actions::Run;
        use gramlet::value::{{Direct, Source as _, owned}};
        match number {{
{arms}            _ => {{}}
        }}
        Some(())
    }}

    #[inline(always)]
    fn bytes(&mut self, actions: &mut A, stream: u16, bytes: &[u8]) -> Option<()> {{
        match stream {{
{streams}            _ => {{}}
        }}
        Some(())
    }}

    fn finish(&mut self) -> Option<Self::Output> {{
        self.1 = ({none});
        {finish}
    }}

    fn abandon(actions: &mut A) {{
        A::abandon(actions);
    }}
}}
"
        )
    }

    /// The methods of a type of stream, and the place of the one that is under way.
    fn stream(&self, id: TypeId) -> Option<(&[String; 2], String)> {
        Some((self.streams.get(&id)?, format!("self.1.{}", self.streams.range(..id).count())))
    }

    fn shift(&self, id: TypeId) -> Vec<String> {
        let slot = variant(Slot::Value(id));
        let value = match self.stream(id) {
            Some(([start, _], open)) => {
                format!("Slot::{slot}({open}.take().unwrap_or_else(|| A::{start}(actions)))")
            }
            None => format!("Slot::{slot}(*memory.get(slot..)?.first_chunk()?)"),
        };
        vec![format!("stack.push({value})?;")]
    }

    /// The expression that turns `value`, which was on the stack in `slot`, into one of `wanted`.
    pub(super) fn decoded(&self, slot: Slot, wanted: TypeId, value: &str) -> String {
        let Slot::Value(id) = slot else { return value.into() };
        let Some(Scanned::Stored(reading)) = &self.plan.types[id].scanned else {
            return value.into();
        };
        let source = format!("Direct::new(&{value})");
        match reading {
            Reading::Text(max) => format!("owned::text({source}.text({})?)", max.unwrap_or(0)),
            Reading::Bytes(max) => format!("owned::bytes({source}.bytes({})?)", max.unwrap_or(0)),
            Reading::Integer(..) | Reading::Float(..) => {
                format!("{source}.number::<{}>()?", self.type_name(wanted, "A"))
            }
        }
    }
}
