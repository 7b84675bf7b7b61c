//! The values that `Actions` would be given, as the JSON of the types that a bounded grammar has.

use super::json::Json;
use gramlet::listener::{Event, Listener};
use gramlet::value::{Direct, Source as _};
use gramlet_gen::actions::{Count, Plan, Record, Reduction, Scanned, Slot, Source, Target, TypeId};
use gramlet_gen::grammar::{Reading, Scalar};
use gramlet_gen::script::{self, Script};
use gramlet_gen::values::{camel_case, slot_size};
use std::mem::take;

pub struct JsonValues<'s> {
    script: &'s Script,
    stack: JsonStack<'s>,
    /// The bytes so far of the stream that is under way.
    stream: Vec<u8>,
}

/// The value stack of a plan.
pub struct JsonStack<'p> {
    plan: &'p Plan,
    held: Vec<Held>,
}

/// What a place on the value stack holds.
enum Held {
    /// A token's bytes, as the scanner left them.
    Scanned(TypeId, Vec<u8>),
    Value(Json),
    /// The captures so far of each field.
    Record(Vec<Option<Json>>),
}

impl<'s> JsonValues<'s> {
    pub fn new(script: &'s Script) -> Self {
        Self { script, stack: JsonStack::new(&script.plan), stream: Vec::new() }
    }

    fn shift(&mut self, id: TypeId, value: &[u8]) {
        self.stack.held.push(match &self.script.plan.types[id].scanned {
            Some(Scanned::Stored(reading)) => Held::Scanned(id, value[..slot_size(reading)].into()),
            _ => Held::Value(Json::of(&String::from_utf8_lossy(&take(&mut self.stream)))),
        });
    }
}

impl<'p> JsonStack<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        Self { plan, held: Vec::new() }
    }

    /// Adds the value of a token.
    pub fn push(&mut self, value: Json) {
        self.held.push(Held::Value(value));
    }

    pub fn reduce(&mut self, reduction: &Reduction) {
        self.replace(reduction).expect("a parser's reductions follow its plan");
    }

    /// Empties the stack. A rule such as `program = statement*` has no value of its own.
    pub fn finish(&mut self) -> Json {
        match self.held.drain(..).next() {
            Some(Held::Value(value)) if !self.plan.outputs.is_empty() => value,
            _ => Json::of(&()),
        }
    }

    fn replace(&mut self, reduction: &Reduction) -> Option<()> {
        let plan = self.plan;
        let kept = self.held.len().checked_sub(reduction.popped())?;
        let mut popped = self.held.split_off(kept).into_iter();
        let Some((record, pushed)) = reduction.result else { return Some(()) };
        let record = &plan.records[record];
        let mut fields: Vec<Option<Json>> = record.fields.iter().map(|_| None).collect();
        for operand in &reduction.operands {
            let held = match &operand.source {
                Source::Stack(_) => popped.next()?,
                Source::Literal(literal) => Held::Value(Json::of(&camel_case(literal))),
            };
            match (operand.target, held) {
                (Target::Record, Held::Record(earlier)) => fields = earlier,
                (Target::Field(field), held) => {
                    let value = held.into_json(plan, record.fields[field].item)?;
                    fields[field.index()].get_or_insert_default().push(value);
                }
                _ => {}
            }
        }
        self.held.push(match pushed {
            Slot::Record(_) => Held::Record(fields),
            Slot::Value(_) => Held::Value(make(plan, record, fields)?),
        });
        Some(())
    }
}

impl Listener for JsonValues<'_> {
    type Message = Json;

    fn event(&mut self, event: Event, memory: &[u8]) {
        let script = self.script;
        for &id in &script.runs[usize::from(event.number)] {
            match &script.events[id] {
                script::Event::Shift(id) => self.shift(*id, &memory[event.slot..]),
                script::Event::Reduce(reduction) => self.stack.reduce(reduction),
            }
            debug_assert!(
                self.stack.held.len() <= script.most_values,
                "generated code has no more room"
            );
        }
    }

    fn bytes(&mut self, _stream: u16, bytes: &[u8]) {
        self.stream.extend(bytes);
    }

    fn message(&mut self) -> Option<Json> {
        Some(self.stack.finish())
    }

    fn abandon(&mut self) {
        self.stack.held.clear();
        self.stream.clear();
    }
}

impl Held {
    fn into_json(self, plan: &Plan, wanted: TypeId) -> Option<Json> {
        let (id, bytes) = match self {
            Self::Value(value) => return Some(value),
            Self::Record(_) => return None,
            Self::Scanned(id, bytes) => (id, bytes),
        };
        let (Some(Scanned::Stored(stored)), Some(Scanned::Decoded(wanted))) =
            (&plan.types[id].scanned, &plan.types[wanted].scanned)
        else {
            return None;
        };
        let source = Direct::new(&bytes);
        match (stored, wanted) {
            (_, Reading::Integer(scalar, _) | Reading::Float(scalar, _)) => number(source, *scalar),
            (Reading::Text(max), _) => source.text((*max)?).map(Json::of),
            (Reading::Bytes(max), _) => source.bytes((*max)?).map(Json::of),
            _ => None,
        }
    }
}

fn number(source: Direct<'_>, scalar: Scalar) -> Option<Json> {
    Some(match scalar {
        Scalar::U8 => Json::of(&source.number::<u8>()?),
        Scalar::U16 => Json::of(&source.number::<u16>()?),
        Scalar::U32 => Json::of(&source.number::<u32>()?),
        Scalar::U64 => Json::of(&source.number::<u64>()?),
        Scalar::I8 => Json::of(&source.number::<i8>()?),
        Scalar::I16 => Json::of(&source.number::<i16>()?),
        Scalar::I32 => Json::of(&source.number::<i32>()?),
        Scalar::I64 => Json::of(&source.number::<i64>()?),
        Scalar::F32 => Json::of(&source.number::<f32>()?),
        Scalar::F64 => Json::of(&source.number::<f64>()?),
    })
}

/// The value of a complete record.
fn make(plan: &Plan, record: &Record, captures: Vec<Option<Json>>) -> Option<Json> {
    let Some(method) = &record.method else { return captures.into_iter().next()? };
    if captures.is_empty() {
        return Some(Json::of(&method.name));
    }
    let mut members = Json::default();
    for (field, captured) in record.fields.iter().zip(captures) {
        let value = match field.count {
            Count::One => captured?,
            Count::Optional if plan.types[field.item].literals.len() == 1 => {
                Json::of(&captured.is_some())
            }
            Count::Optional => captured.unwrap_or_else(|| Json::of(&())),
            Count::List => captured.unwrap_or_default().within(b"[]"),
        };
        members.push(value.keyed(&field.name));
    }
    let fields = members.within(b"{}");
    Some(if method.is_labelled { fields.keyed(&method.name).within(b"{}") } else { fields })
}
