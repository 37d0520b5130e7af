//! This module says how much time a search or a question takes, and how it changes goodwill.
//!
//! Both depend on the number of successes and not on the outcome's name. A Total Success gets rarer
//! with every die, so rewarding it would make three dice worse than one.

use crate::{
    rules::detective::{check::Outcome, clock::Span, money::Money, skill::Skill},
    text::{Phrase, vocabulary::vocabulary},
};

pub const TRAVEL_TIME: Span = Span::minutes(15);
pub const RIGHT_EVIDENCE: Span = Span::minutes(15);
pub const WRONG_EVIDENCE: Span = Span::HOUR;
pub const HINT: Span = Span::minutes(30);
/// A smaller bribe would make an easier check as good as free.
pub const LEAST_BRIBE: Money = Money::dollars(5);
/// A threat lowers the person's Point of View by this much, on top of what the roll does to it.
pub const THREAT_GOODWILL: i32 = -2;

/// An inducement comes with a question, and makes its check one Level easier.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inducement {
    Bribe(Money),
    Threat(Phrase),
    Favour(Phrase),
}

vocabulary! {
    /// An approach is the skill that a detective uses to question someone.
    pub enum Approach {
        Charm = "Charm",
        Intimidate = "Intimidate",
        Lie = "Lie",
        Observe = "Observe",
    }
}

impl Approach {
    pub fn skill(self) -> Skill {
        match self {
            Self::Charm => Skill::Charm,
            Self::Intimidate => Skill::Intimidate,
            Self::Lie => Skill::Lie,
            Self::Observe => Skill::Observe,
        }
    }
}

/// An effort grades a roll as a miss, or as a pass with one, two, three, or at least four
/// successes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Miss,
    Fair,
    Good,
    Fine,
    Best,
}

impl Effort {
    pub fn new(outcome: Outcome, successes: u32) -> Self {
        match successes {
            _ if !outcome.passes() => Self::Miss,
            0 | 1 => Self::Fair,
            2 => Self::Good,
            3 => Self::Fine,
            _ => Self::Best,
        }
    }

    /// Returns how long a question takes, or a search if `approach` is `None`.
    pub fn time(self, approach: Option<Approach>) -> Span {
        let minutes = match approach {
            Some(Approach::Intimidate) => [75, 45, 30, 20, 15],
            Some(Approach::Lie) => [90, 60, 45, 30, 20],
            _ => [90, 75, 60, 45, 30],
        };
        Span::minutes(minutes[self as usize])
    }

    /// Returns the change in the questioned person's Point of View of the detective.
    pub fn goodwill(self, approach: Approach) -> i32 {
        let by_effort = match approach {
            Approach::Charm => [-1, 1, 1, 2, 2],
            Approach::Intimidate => [-2, -1, -1, 0, 0],
            Approach::Lie => [-2, 0, 0, 1, 1],
            Approach::Observe => [0; 5],
        };
        by_effort[self as usize]
    }
}
