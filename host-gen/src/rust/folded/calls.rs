//! Writes each action as a call of the runtime.

use super::operands::Operand::{Byte, Half, Word};
use super::paths::Writer;
use super::text::{pattern, position};
use crate::fold::{Action, Position, Value};
use gramlet::fold::{ANY_STREAM, NO_STREAM};
use gramlet::step::Append;

impl Writer<'_> {
    pub fn call(&self, at: Position, action: &Action) -> String {
        let (ahead, symbol) = (position(at), self.symbol(at));
        let value = |value: &Value| match value {
            Value::First(radix) => format!("run.first_digit::<{radix}>({symbol})"),
            Value::Next(radix) => format!("run.next_digit::<{radix}>({symbol})"),
            Value::Whole => "run.number()".into(),
            Value::Signed => "run.signed()".into(),
            Value::Zero => "0".into(),
        };
        let byte = |value: &u8| self.operand(Byte(*value));
        let half = |value: &u16| self.operand(Half(*value));
        match action {
            Action::Mark(_) => unreachable!("a leaf puts its marks off"),
            Action::Set(slot, value) => format!("run.set({}, {})", half(slot), byte(value)),
            Action::Place(slot, index) => {
                format!("run.place({}, {}, {symbol})", half(slot), byte(index))
            }
            Action::Distance(slot, case, low) => {
                format!("run.set({}, ({symbol} | {case}).wrapping_sub({low}))", half(slot))
            }
            Action::Letter(slot, letters) => {
                let last = letters.len() - 1;
                let arms = letters[..last]
                    .iter()
                    .zip(0..)
                    .map(|(&it, index)| format!("{} => {index}, ", pattern(it)));
                format!(
                    "run.set({}, match {symbol} {{ {}_ => {last} }})",
                    half(slot),
                    arms.collect::<String>()
                )
            }
            Action::Apply(address) | Action::Require(address) => {
                let opcode = self.steps.step(*address).map(|step| step.opcode());
                format!(
                    "run.apply::<{{ step::{:?}::BYTE }}>({}, {symbol})",
                    opcode.expect("it is no literal"),
                    half(address)
                )
            }
            Action::Open(checksum) => format!("run.open({ahead}, gramlet::Checksum::{checksum:?})"),
            Action::Append(step) => {
                let [from, list] = [step.from, step.list].map(|slot| half(&slot));
                let Append { stride, capacity, first, .. } = step;
                format!(
                    "run.append(step::Append {{ from: {from}, stride: {stride}, list: {list}, capacity: {capacity}, first: {first} }})"
                )
            }
            Action::Close(step) => format!("run.close({ahead}, step::{step:?})"),
            Action::OpenCrc(address, step) => {
                format!("run.open_crc({ahead}, {address}, step::{step:?})")
            }
            Action::CloseCrc(step) => format!("run.close_crc({ahead}, step::{step:?})"),
            Action::Limit(step) => format!("run.limit({ahead}, step::{step:?})"),
            Action::CountLine => format!("run.count_line({ahead}, {symbol})"),
            Action::LineFeed => format!("run.line_feed({ahead})"),
            Action::SaveMark(slot) => format!("run.save_mark({ahead}, {slot})"),
            Action::Push(_, step) => format!("run.push({}, {})", byte(&step.value), step.first),
            Action::OpenStream(stream) => format!("run.open_stream({ahead}, {stream})"),
            Action::Event(step, stream) => {
                let stream = match *stream {
                    NO_STREAM => "NO_STREAM".into(),
                    ANY_STREAM => "ANY_STREAM".into(),
                    number => number.to_string(),
                };
                let end = position(at.plus(step.early.into()));
                format!("run.event::<{}, {}, {stream}>({end})", step.number, step.slot)
            }
            Action::OpenString(slot, max) => {
                format!("run.open_string({}, {})", half(slot), half(max))
            }
            Action::Keep(_, slot, max) => {
                format!("run.keep({}, {}, {symbol})", half(slot), half(max))
            }
            Action::BeginSigned(detail) => format!("run.begin_signed({})", byte(detail)),
            Action::NotePoint(has_point, places) => {
                format!("run.note_point({has_point}, {places})")
            }
            Action::Accumulate(it) => format!("run.accumulate({})", value(it)),
            Action::EndInPoint(is_so) => format!("run.end_in_point({is_so})"),
            Action::UsePlace => "run.use_place()".into(),
            Action::Collect(slot, progress) => {
                format!("run.collect({}, {}, {symbol})", half(slot), byte(&progress.0))
            }
            Action::Store(number, _) if number.is_long => {
                format!("run.store_long({})", half(&number.address))
            }
            Action::Store(number, it) => {
                let value =
                    if *it == Value::Signed { value(it) } else { format!("Some({})", value(it)) };
                let [low, span] =
                    [number.limits.low, number.limits.span].map(|it| self.operand(Word(it)));
                let (slot, is_wide) = (half(&number.slot), number.is_wide());
                format!(
                    "run.store({slot}, {value}, Limits {{ low: {low}, span: {span} }}, {is_wide})"
                )
            }
            Action::Write(number) => format!(
                "run.write({}, value_{}, {})",
                number.slot,
                number.address,
                number.is_wide()
            ),
        }
    }
}
