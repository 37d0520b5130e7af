//! What a roll buys, and what it costs.
//!
//! Rewards follow the count of successes and not the outcome's name. A Total Success gets rarer with every die,
//! so paying by name would make three dice worse than one. The count only grows with dice, and for the same
//! dice a better outcome always has more.

use crate::{
    rules::detective::{
        check::{Difficulty, Outcome},
        clock::{Shift, Span},
        skill::Skill,
    },
    text::vocabulary::vocabulary,
};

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

/// What to roll. A cold case's extra Level is already in it; Point of View, the shift and penalties are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub skill: Skill,
    pub difficulty: Difficulty,
}

impl Check {
    /// People are harder to talk to once the day shift ends, and places harder to search in the dark.
    pub fn during(self, shift: Shift, is_talk: bool) -> Self {
        let harder = shift == Shift::Night || (shift == Shift::Swing && is_talk);
        Self { difficulty: Difficulty::nearest(self.difficulty.level() + u32::from(harder), 1), ..self }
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

pub(super) const RIGHT_EVIDENCE: Span = Span::minutes(15);
pub(super) const WRONG_EVIDENCE: Span = Span::hours(1);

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

    fn choose<T>(self, [miss, fair, good, fine, best]: [T; 5]) -> T {
        match self {
            Self::Miss => miss,
            Self::Fair => fair,
            Self::Good => good,
            Self::Fine => fine,
            Self::Best => best,
        }
    }

    /// The most clues in one go. A miss still finds one, and the rest wait for another try.
    pub(super) fn clues(self) -> usize {
        self.choose([1, 3, 4, 5, 6])
    }

    pub(super) fn searching(self) -> Span {
        Span::minutes(self.choose([120, 60, 45, 30, 20]))
    }

    /// Fear is the quickest way, and watching the slowest.
    pub(super) fn questioning(self, approach: Approach) -> Span {
        Span::minutes(self.choose(match approach {
            Approach::Charm => [75, 45, 30, 20, 15],
            Approach::Intimidate => [45, 20, 15, 10, 5],
            Approach::Lie => [60, 30, 20, 15, 10],
            Approach::Observe => [90, 60, 45, 30, 20],
        }))
    }

    pub(super) fn goodwill(self, approach: Approach) -> i32 {
        self.choose(match approach {
            Approach::Charm => [-1, 1, 1, 2, 2],
            Approach::Intimidate => [-2, -1, -1, 0, 0],
            Approach::Lie => [-2, 0, 0, 1, 1],
            Approach::Observe => [0; 5],
        })
    }
}
