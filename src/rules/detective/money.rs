//! This module defines amounts of money, and a wallet that keeps a ledger of recent payments.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::clock::Time;
use crate::{limit::Few, text::Name};

/// The ledger keeps this many of a character's latest payments.
const LEDGER_LENGTH: usize = 40;

/// Money is counted in cents. A negative balance is an overdraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(pub i64);

impl Money {
    pub const STARTING: Self = Self::dollars(400);
    /// This is the largest amount that a user may type.
    pub const MOST: Self = Self::dollars(1_000_000_000);

    pub const fn dollars(dollars: i64) -> Self {
        Self(dollars * 100)
    }
}

impl std::ops::Neg for Money {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        Self(amounts.fold(0, |sum, amount| sum.saturating_add(amount.0)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payment {
    pub at: Time,
    /// The amount is negative if the character spent it.
    pub amount: Money,
    pub note: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wallet {
    pub balance: Money,
    /// The payments are in order, oldest first.
    pub ledger: Few<Payment, LEDGER_LENGTH>,
}

impl Wallet {
    pub fn can_pay(&self, amount: Money) -> bool {
        amount <= self.balance || amount.0 == 0
    }

    /// Records a payment, but merges it into the last ledger entry if that has the same note, so
    /// that small daily amounts do not fill the ledger.
    pub fn record_merged(&mut self, at: Time, amount: Money, note: &str) {
        match self.ledger.last_mut() {
            Some(last) if last.note.as_str() == note && amount.0 != 0 => {
                last.at = at;
                last.amount = [last.amount, amount].into_iter().sum();
                self.balance = [self.balance, amount].into_iter().sum();
            }
            _ => self.record(at, amount, note),
        }
    }

    /// Adds `amount` to the balance and the ledger. A negative amount is spending, and may overdraw
    /// the wallet.
    pub fn record(&mut self, at: Time, amount: Money, note: &str) {
        if amount.0 == 0 {
            return;
        }
        self.balance = [self.balance, amount].into_iter().sum();
        self.ledger.push(Payment {
            at,
            amount,
            note: Name::clipped(note),
        });
        let oldest = self.ledger.len().saturating_sub(LEDGER_LENGTH);
        self.ledger.drain(..oldest);
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut dollars = (self.0.unsigned_abs() / 100).to_string();
        for at in (1..dollars.len()).rev().skip(2).step_by(3) {
            dollars.insert(at, ',');
        }
        write!(
            f,
            "{}${dollars}.{:02}",
            if self.0 < 0 { "-" } else { "" },
            self.0.unsigned_abs() % 100
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn money_keeps_its_cents() {
        let shown = [5, 40_000, 120_050, -123_456_789].map(|cents| Money(cents).to_string());
        assert_eq!(shown, ["$0.05", "$400.00", "$1,200.50", "-$1,234,567.89"]);
    }
}
