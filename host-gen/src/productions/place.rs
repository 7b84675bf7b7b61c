//! What a part's surroundings demand of it.

use super::Constant;
use super::way::{Way, constants};
use crate::grammar::RuleId;
use crate::values::{Field, FieldId, Part, Presence, Record};
use gramlet::value::length_width;

/// Where a part stands.
#[derive(Clone)]
pub(super) struct Place<'v> {
    pub owner: RuleId,
    /// Where the part's value, or its innermost record, starts.
    pub offset: usize,
    pub record: Option<&'v Record>,
    /// The fields that nothing has written yet. Memory is never cleared, so every way through the
    /// part must capture each of them or mark it absent.
    pub owed: Vec<FieldId>,
    /// Whether the part is all of a production, so that its choices need no rule of their own.
    pub is_whole: bool,
}

impl<'v> Place<'v> {
    pub fn whole_rule(owner: RuleId) -> Self {
        Self { owner, offset: 0, record: None, owed: Vec::new(), is_whole: true }
    }

    /// The place of an item in a sequence, which takes over the debts that it can settle.
    pub fn next_item(&mut self, item: &Part) -> Self {
        let owed = self.owed.extract_if(.., |field| item.captures(*field)).collect();
        Self { owed, is_whole: false, ..*self }
    }

    /// The same place, for a part that is all of a production.
    pub fn whole(&self) -> Self {
        Self { is_whole: true, ..self.clone() }
    }

    /// Marks these fields absent on each way.
    pub fn mark_absent(&self, fields: &[FieldId], ways: &mut [Way]) {
        let absence = self.absence(fields);
        ways.iter_mut().for_each(|way| way.constants.extend(&absence));
    }

    /// The bytes that say that these fields are absent.
    pub fn absence(&self, fields: &[FieldId]) -> Vec<Constant> {
        let marks = fields.iter().map(|&field| self.field(field)).flat_map(|field| {
            let bytes = match field.presence {
                Presence::Always => &field.default[..],
                Presence::Optional => &[0],
                Presence::Listed { capacity, .. } => &[0; 2][..length_width(capacity)],
            };
            constants(self.offset + field.offset, bytes)
        });
        marks.collect()
    }

    /// Whether the part captures a counted stream.
    pub fn has_stream(&self, part: &Part) -> bool {
        let mut fields = self.record.iter().flat_map(|record| record.fields.iter_enumerated());
        fields.any(|(id, field)| field.holds_stream && part.captures(id))
    }

    pub fn field(&self, field: FieldId) -> &'v Field {
        &self.record.expect("fields are captured only within their record").fields[field]
    }
}
