//! Penalties and bonuses, each with its cause.

use serde::{Deserialize, Serialize};

use super::{detective::substance::Substance, story::wound::Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Typed with the roll.
    Situation,
    Stress,
    LostSleep,
    Hunger,
    Thirst,
    Dose(Substance),
    Withdrawal(Substance),
    Knack,
    Wound(Severity),
    Range,
    /// The size of a step up in the Violence Level.
    Escalation,
}

/// Negative amounts are penalties.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers(Vec<(Cause, i32)>);

impl Modifiers {
    pub fn with(mut self, cause: Cause, amount: i32) -> Self {
        if amount != 0 {
            self.0.push((cause, amount));
        }
        self
    }

    pub fn less(self, cause: Cause, penalty: u32) -> Self {
        self.with(cause, 0_i32.saturating_sub_unsigned(penalty))
    }

    pub fn total(&self) -> i32 {
        self.0
            .iter()
            .fold(0, |total, (_, amount)| total.saturating_add(*amount))
    }

    pub fn is_dying(&self) -> bool {
        self.0
            .iter()
            .any(|(cause, _)| *cause == Cause::Wound(Severity::Mortal))
    }

    pub fn parts(&self) -> &[(Cause, i32)] {
        &self.0
    }
}
