//! Bytes, and whom they are charged to.

use std::collections::{BTreeMap, BTreeSet};

/// Whom bytes are charged to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Account {
    /// The rule of this name: its alternatives with this label, or else all that is left of it.
    Rule(String, Option<String>),
    /// What no rule answers for, in words.
    Other(&'static str),
}

/// Those who share something.
pub(super) type Accounts = BTreeSet<Account>;

/// The bytes of one account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    /// The account.
    pub account: Account,
    /// Its part of the tables.
    pub flash: usize,
    /// Its part of the RAM. Alternatives lie over each other, so only the largest pays.
    pub ram: usize,
    /// The RAM that its value takes, with all that it holds.
    pub value: usize,
}

/// What belongs to no rule in particular.
const FRAMING: Account = Account::Other("Start and end of messages, and recovery from errors");

#[derive(Default)]
pub(super) struct Ledger(BTreeMap<Account, Balance>);

#[derive(Default)]
pub(super) struct Balance {
    pub flash: f64,
    pub ram: usize,
    pub value: usize,
}

impl Ledger {
    pub fn of(&mut self, account: &Account) -> &mut Balance {
        self.0.entry(account.clone()).or_default()
    }

    /// Divides flash evenly.
    pub fn share(&mut self, bytes: f64, accounts: &Accounts) {
        if accounts.is_empty() {
            self.of(&FRAMING).flash += bytes;
        }
        accounts.iter().for_each(|it| self.of(it).flash += bytes / accounts.len() as f64);
    }

    /// The costs in whole bytes. The flash and the RAM each have a total, and a name for what is
    /// left of that.
    pub fn close(mut self, [flash, ram]: [(&'static str, usize); 2]) -> Vec<Cost> {
        let flash_left = flash.1 as f64 - self.0.values().map(|it| it.flash).sum::<f64>();
        let ram_left = ram.1 - self.0.values().map(|it| it.ram).sum::<usize>();
        debug_assert!(flash_left > 0.0, "rules are charged for more than there is");
        self.of(&Account::Other(flash.0)).flash += flash_left;
        self.of(&Account::Other(ram.0)).ram += ram_left;
        // Rounding the running total, and not each part, keeps the sum exact.
        let mut total = 0.0_f64;
        let costs = self.0.into_iter().map(|(account, Balance { flash, ram, value })| {
            let before = total.round();
            total += flash;
            Cost { account, flash: (total.round() - before) as usize, ram, value }
        });
        costs.filter(|it| it.flash + it.ram + it.value > 0).collect()
    }
}
