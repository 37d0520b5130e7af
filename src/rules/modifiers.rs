//! This module lists the penalties and bonuses on a roll. Each keeps its cause, so that a reply can
//! explain the total.

use serde::{Deserialize, Serialize};

use super::{detective::substance::Substance, story::wound::Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The user typed this modifier with the roll.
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
    /// The Nerves Test for raising the Violence Level has a penalty equal to the size of the rise.
    Escalation,
}

/// A positive amount is a bonus and a negative amount is a penalty. [`Self::with`] leaves out
/// zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers(Vec<(Cause, i32)>);

impl Modifiers {
    pub fn with(mut self, cause: Cause, amount: i32) -> Self {
        if amount != 0 {
            self.0.push((cause, amount));
        }
        self
    }

    pub fn with_penalty(self, cause: Cause, penalty: u32) -> Self {
        self.with(cause, 0_i32.saturating_sub_unsigned(penalty))
    }

    pub fn total(&self) -> i32 {
        self.0
            .iter()
            .fold(0, |total, (_, amount)| total.saturating_add(*amount))
    }

    /// Returns whether one of the penalties comes from a Mortal Wound.
    pub fn is_dying(&self) -> bool {
        self.0
            .iter()
            .any(|(cause, _)| *cause == Cause::Wound(Severity::Mortal))
    }

    pub fn parts(&self) -> &[(Cause, i32)] {
        &self.0
    }
}
