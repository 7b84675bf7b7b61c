//! Charges a message's memory, and the description of its type, to the rules that define it.

use super::ledger::{Account, Ledger};
use crate::grammar::Grammar;
use crate::values::{Body, Contents, Origin, RecordId, Type, Values};
use gramlet::value::Node;

pub(super) fn charge(ledger: &mut Ledger, grammar: &Grammar, values: &Values) {
    let entry = Account::Rule(grammar.rules[grammar.entries[0]].name.text.clone(), None);
    ledger.of(&Account::Other("Ranges that a new blob is checked against")).flash +=
        values.shapes().ranges.len() as f64;
    Walk { ledger, grammar, values }.value(&values.message, values.message_size(), &entry, 1);
}

struct Walk<'a> {
    ledger: &'a mut Ledger,
    grammar: &'a Grammar,
    values: &'a Values,
}

impl Walk<'_> {
    /// Charges a value of `size` bytes, of which so many `copies` add to the size of the message.
    /// Its owner pays for all that no rule within it does.
    fn value(&mut self, value: &Type, size: usize, owner: &Account, copies: usize) {
        let mut owner = owner.clone();
        let within = match *value {
            Type::Unit | Type::Bool | Type::Read(_) => 0,
            Type::Option(ref inner) => {
                self.value(inner, inner.size(), &owner, copies);
                inner.size()
            }
            Type::List(ref element, capacity) => {
                self.value(element, element.stride(), &owner, copies * usize::from(capacity));
                element.stride() * usize::from(capacity)
            }
            Type::Defined(id, _) => {
                let definition = &self.values.definitions[id];
                if let Origin::Rule(name) = &definition.origin {
                    owner = Account::Rule(name.clone(), None);
                    self.ledger.of(&owner).value = size;
                }
                self.body(&definition.body, &owner, copies)
            }
        };
        let balance = self.ledger.of(&owner);
        balance.flash += Node::BYTES as f64;
        balance.ram += (size - within) * copies;
    }

    /// Charges what a struct or an enum holds, and gives the size of that.
    fn body(&mut self, body: &Body, owner: &Account, copies: usize) -> usize {
        let variants = match body {
            Body::Struct(record) => return self.fields(*record, owner, copies),
            Body::Enum(variants) => variants,
        };
        let sizes: Vec<_> = variants.iter().map(|it| self.values.variant_size(it)).collect();
        let most = sizes.iter().copied().max().unwrap_or(0);
        let largest = sizes.iter().position(|&size| size == most);
        for (position, (variant, &size)) in variants.iter().zip(&sizes).enumerate() {
            let copies = if largest == Some(position) { copies } else { 0 };
            let labelled = self.labelled(owner, &variant.name);
            if let Some(account) = &labelled {
                self.ledger.of(account).value = size;
            }
            let owner = labelled.as_ref().unwrap_or(owner);
            match &variant.contents {
                Contents::Nothing => self.value(&Type::Unit, 0, owner, copies),
                Contents::Value(value) => self.value(value, size, owner, copies),
                Contents::Fields(record) => {
                    self.ledger.of(owner).flash += Node::BYTES as f64;
                    self.fields(*record, owner, copies);
                }
            }
        }
        most
    }

    fn fields(&mut self, record: RecordId, owner: &Account, copies: usize) -> usize {
        let record = &self.values.records[record];
        for field in &record.fields {
            self.value(&field.value, field.value.size(), owner, copies);
        }
        record.size
    }

    /// The account of a variant, if that is a label of the owner's rule.
    fn labelled(&self, owner: &Account, variant: &str) -> Option<Account> {
        let Account::Rule(name, None) = owner else { return None };
        let rule = self.grammar.rules.iter().find(|rule| rule.name.text == *name)?;
        let mut labels = rule.alternatives.iter().flat_map(|it| &it.label);
        labels
            .any(|it| it.text == variant)
            .then(|| Account::Rule(name.clone(), Some(variant.into())))
    }
}
