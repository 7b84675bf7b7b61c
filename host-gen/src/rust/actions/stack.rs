//! The value stack, and the code that each shift and each reduction runs on it.

use super::{Emitter, TokenVariant, TypeNames};
use crate::actions::{Count, FieldId, Operand, RecordId, Reduction, Slot, Source, Target, TypeId};
use crate::productions::ProductionId;
use crate::rust::types::ALLOW;
use std::collections::{BTreeMap, BTreeSet};

impl Emitter<'_> {
    pub(super) fn values(
        &self,
        reductions: &BTreeMap<ProductionId, Reduction>,
        tokens: &[TokenVariant],
        depth: u16,
    ) -> String {
        let slots = self.slots(reductions.values());
        let shifts = tokens.iter().filter_map(|TokenVariant { name, value, .. }| {
            let slot = variant(Slot::Value((*value)?));
            Some(format!("            Token::{name}(value) => self.0.push(Slot::{slot}(value)),\n"))
        });
        let shifts: String = shifts.collect();
        let (token, kind) =
            if shifts.is_empty() { ("Token", "*token") } else { ("Token<A>", "token.kind()") };
        let arms: String = reductions
            .iter()
            .map(|(id, it)| arm(id.index(), &self.statements(it, "self.0")))
            .collect();
        let (output, finish) = self.output();
        format!(
            "
{ALLOW}enum Slot<A: Actions> {{
{slots}}}

/// The values of the symbols on the parser's stack.
{ALLOW}pub struct Values<A: Actions>(gramlet::tokens::ValueStack<Slot<A>, {depth}>);

{ALLOW}#[allow(irrefutable_let_patterns, unreachable_patterns, unused)]
impl<A: Actions> gramlet::tokens::Values for Values<A> {{
    type Actions = A;
    type Token = {token};
    type Kind = TokenKind;
    type Output = {output};

    const EMPTY: Self = Self(gramlet::tokens::ValueStack::new());

    fn kind(token: &Self::Token) -> TokenKind {{
        {kind}
    }}

    fn shift(&mut self, token: Self::Token) -> Option<()> {{
        match token {{
{shifts}            _ => Some(()),
        }}
    }}

    fn reduce(&mut self, actions: &mut A, production: u16) -> Option<()> {{
        match production {{
{arms}            _ => {{}}
        }}
        Some(())
    }}

    fn finish(&mut self) -> Option<Self::Output> {{
        {finish}
    }}
}}
"
        )
    }

    /// The variants of `Slot`.
    pub(super) fn slots<'r>(&self, reductions: impl Iterator<Item = &'r Reduction>) -> String {
        let pushed = reductions.filter_map(|it| Some(it.result?.1));
        let slots: BTreeSet<_> = self.types.indices().map(Slot::Value).chain(pushed).collect();
        slots.into_iter().map(|slot| self.slot_variant(slot)).collect()
    }

    /// The type of a message's value, and the code that takes it off the stack.
    pub(super) fn output(&self) -> (String, String) {
        let arm = |id, value: &str| {
            format!("            Slot::{}(value) => Some({value}),\n", variant(Slot::Value(id)))
        };
        let (output, arms) = match Vec::from_iter(self.plan.outputs.iter().copied())[..] {
            [] => return ("()".into(), "self.0.clear();\n        Some(())".into()),
            [only] => (self.type_name(only, "A"), arm(only, "value")),
            _ => {
                let arms = self
                    .message_variants()
                    .map(|(id, name)| arm(id, &format!("Message::{name}(value)")));
                let output = if self.is_message_generic() { "Message<A>" } else { "Message" };
                (output.into(), arms.collect())
            }
        };
        (output, format!("match self.0.clear()? {{\n{arms}            _ => None,\n        }}"))
    }

    fn slot_variant(&self, slot: Slot) -> String {
        let contents = match slot {
            Slot::Value(id) => self.type_name(id, "A"),
            Slot::Record(id) => {
                self.each_field(id, |field| format!("Option<{}>", self.held_type(id, field, "A")))
            }
        };
        format!("    {}({contents}),\n", variant(slot))
    }

    /// Pops the operands, stores them in order, and pushes the result. A record that only grows stays
    /// where it is.
    pub(super) fn statements(&self, reduction: &Reduction, stack: &str) -> Vec<String> {
        let operands = || reduction.operands.iter().enumerate();
        let grows = matches!(reduction.result, Some((_, Slot::Record(_))))
            && reduction.operands.first().is_some_and(|first| first.target == Target::Record);
        let pops = operands().rev().filter_map(|(index, Operand { source, target })| {
            let Source::Stack(slot) = *source else { return None };
            let (bindings, method) = match (slot, target) {
                (_, Target::Dropped) => return Some(format!("{stack}.pop();")),
                (Slot::Record(id), _) if grows => (self.each_field(id, local), "last_mut"),
                (Slot::Record(id), _) => {
                    (self.each_field(id, |field| format!("mut {}", local(field))), "pop")
                }
                (Slot::Value(_), _) => (format!("value_{index}"), "pop"),
            };
            Some(format!(
                "let Slot::{}({bindings}) = {stack}.{method}()? else {{ return None }};",
                variant(slot)
            ))
        });
        let mut lines: Vec<String> = pops.collect();
        let Some((id, pushed)) = reduction.result else { return lines };
        let fields = &self.plan.records[id].fields;
        if operands().all(|(_, operand)| operand.target != Target::Record) {
            lines.extend(fields.indices().map(|field| format!("let mut {} = None;", local(field))));
        }
        for (index, Operand { source, target }) in operands() {
            let Target::Field(field) = *target else { continue };
            let value = match source {
                Source::Stack(slot) => {
                    self.decoded(*slot, fields[field].item, &format!("value_{index}"))
                }
                Source::Literal(literal) => self.literal(fields[field].item, literal),
            };
            let local = local(field);
            match self.records[id].lists.get(&field) {
                Some(list) => lines.extend([
                    format!(
                        "let list = {local}.get_or_insert_with(|| A::{}(actions));",
                        list.start
                    ),
                    format!("A::{}(actions, list, {value});", list.push),
                ]),
                None if grows => lines.push(format!("*{local} = Some({value});")),
                None => lines.push(format!("{local} = Some({value});")),
            }
        }
        let contents = match pushed {
            Slot::Record(_) if grows => return lines,
            Slot::Record(_) => self.each_field(id, local),
            Slot::Value(_) => self.make(id, &mut lines),
        };
        lines.push(format!("{stack}.push(Slot::{}({contents}))?;", variant(pushed)));
        lines
    }

    /// Adds the statements that turn the fields into arguments, and gives the record's value.
    fn make(&self, id: RecordId, lines: &mut Vec<String>) -> String {
        let names = &self.records[id];
        for (field_id, field) in self.plan.records[id].fields.iter_enumerated() {
            let local = local(field_id);
            let argument = match (names.lists.get(&field_id), field.count, &self.types[field.item])
            {
                (Some(list), ..) => {
                    format!("{local}.unwrap_or_else(|| A::{}(actions))", list.start)
                }
                (_, Count::One, _) => format!("{local}?"),
                (_, _, TypeNames::Unit) => format!("{local} == Some(())"),
                _ => continue,
            };
            lines.push(format!("let {local} = {argument};"));
        }
        let arguments = self.each_field(id, local);
        match &names.method {
            Some(method) if arguments.is_empty() => format!("A::{method}(actions)"),
            Some(method) => format!("A::{method}(actions, {arguments})"),
            None => arguments,
        }
    }

    fn literal(&self, id: TypeId, literal: &str) -> String {
        let index = self.plan.types[id].literals.iter().position(|it| it == literal);
        match (&self.types[id], index) {
            (TypeNames::Choice(name, variants), Some(index)) => {
                format!("{name}::{}", variants[index])
            }
            _ => "()".into(),
        }
    }

    fn each_field(&self, id: RecordId, text: impl Fn(FieldId) -> String) -> String {
        self.plan.records[id].fields.indices().map(text).collect::<Vec<_>>().join(", ")
    }
}

/// The arm of a `match` on the number of a production or an event.
pub(super) fn arm(number: usize, lines: &[String]) -> String {
    let lines: String = lines.iter().map(|line| format!("                {line}\n")).collect();
    format!("            {number} => {{\n{lines}            }}\n")
}

pub(super) fn variant(slot: Slot) -> String {
    match slot {
        Slot::Value(id) => format!("Value{}", id.index()),
        Slot::Record(id) => format!("Record{}", id.index()),
    }
}

fn local(field: FieldId) -> String {
    format!("field_{}", field.index())
}
