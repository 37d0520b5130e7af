//! Dollars and cents.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Cents. Below nothing is an overdraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(pub i64);

impl Money {
    pub const STARTING: Self = Self::dollars(400);
    /// The largest sum that can be typed.
    pub const MOST: Self = Self::dollars(1_000_000_000);

    pub const fn dollars(dollars: i64) -> Self {
        Self(dollars * 100)
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut dollars = (self.0.unsigned_abs() / 100).to_string();
        for at in (1..dollars.len()).rev().skip(2).step_by(3) {
            dollars.insert(at, ',');
        }
        write!(f, "{}${dollars}.{:02}", if self.0 < 0 { "-" } else { "" }, self.0.unsigned_abs() % 100)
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
