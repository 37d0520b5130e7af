//! What a roll buys in time and goodwill.
//!
//! That follows the count of successes and not the outcome's name. A Total Success gets rarer with every die, so paying
//! by name would make three dice worse than one.

use crate::{
    rules::detective::{check::Outcome, clock::Span, skill::Skill},
    text::vocabulary::vocabulary,
};

pub const ACROSS_TOWN: Span = Span::minutes(15);
pub const RIGHT_EVIDENCE: Span = Span::minutes(15);
pub const WRONG_EVIDENCE: Span = Span::HOUR;
pub const HINT: Span = Span::minutes(30);

vocabulary! {
    /// A way of questioning someone.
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

/// How well a roll went: a miss, or a pass with one to four successes and more.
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

    /// With no approach it is a search. Fear is the quickest way.
    pub fn time(self, approach: Option<Approach>) -> Span {
        let minutes = match approach {
            Some(Approach::Intimidate) => [75, 45, 30, 20, 15],
            Some(Approach::Lie) => [90, 60, 45, 30, 20],
            _ => [90, 75, 60, 45, 30],
        };
        Span::minutes(minutes[self as usize])
    }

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
