//! This module defines the difficulty and the outcome of a check. A check passes if enough dice
//! show a high enough face.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::dice::MOST_DICE;

/// The Level is the face that a die must reach, from 2 to 6. The Number is how many dice must reach
/// it, from 1 to [`MOST_DICE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(u32, u32)", into = "(u32, u32)")]
pub struct Difficulty {
    level: u32,
    number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadDifficulty {
    #[error("a Level is 2 to 6")]
    Level,
    #[error("a Number is 1 to {MOST_DICE}")]
    Number,
}

impl Difficulty {
    pub fn new(level: u32, number: u32) -> Result<Self, BadDifficulty> {
        match (level, number) {
            (2..=6, 1..=MOST_DICE) => Ok(Self { level, number }),
            (2..=6, _) => Err(BadDifficulty::Number),
            _ => Err(BadDifficulty::Level),
        }
    }

    /// Returns the nearest valid difficulty, by clamping the Level and the Number to their ranges.
    pub fn nearest(level: u32, number: u32) -> Self {
        Self {
            level: level.clamp(2, 6),
            number: number.clamp(1, MOST_DICE),
        }
    }

    pub fn level(self) -> u32 {
        self.level
    }

    pub fn number(self) -> u32 {
        self.number
    }

    /// Returns the difficulty on a cold case: one Level higher, or one Number higher at Level 6.
    pub fn cold(self) -> Self {
        Self::nearest(self.level + 1, self.number + u32::from(self.level == 6))
    }

    /// Returns the lowest face that succeeds after `modifier`. A 6 always succeeds, and a 1 never
    /// does.
    pub fn face_needed(self, modifier: i32) -> u32 {
        self.level
            .saturating_add_signed(modifier.saturating_neg())
            .clamp(2, 6)
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        Self::nearest(4, 1)
    }
}

impl TryFrom<(u32, u32)> for Difficulty {
    type Error = BadDifficulty;
    fn try_from((level, number): (u32, u32)) -> Result<Self, BadDifficulty> {
        Self::new(level, number)
    }
}

impl From<Difficulty> for (u32, u32) {
    fn from(difficulty: Difficulty) -> Self {
        (difficulty.level, difficulty.number)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "L{} N{}", self.level, self.number)
    }
}

/// The outcomes are ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    TotalFailure,
    MinorFailure,
    /// Enough dice succeeded to pass, but fewer than half of those rolled. The game calls this a
    /// Minor Failure too.
    SuccessAtACost,
    MinorSuccess,
    TotalSuccess,
}

impl Outcome {
    pub fn of(dice: u32, successes: u32, number: u32) -> Self {
        if successes == 0 {
            Self::TotalFailure
        } else if successes < number {
            Self::MinorFailure
        } else if successes == dice {
            Self::TotalSuccess
        } else if successes * 2 < dice {
            Self::SuccessAtACost
        } else {
            Self::MinorSuccess
        }
    }

    /// Returns the difficulty of finding someone whose Hide check had this outcome. `None` means
    /// that they are found without a roll.
    pub fn to_find(self) -> Option<Difficulty> {
        match self {
            Self::TotalFailure => None,
            Self::MinorFailure | Self::SuccessAtACost => Some(Difficulty::nearest(3, 1)),
            Self::MinorSuccess => Some(Difficulty::nearest(4, 2)),
            Self::TotalSuccess => Some(Difficulty::nearest(5, 3)),
        }
    }

    pub fn passes(self) -> bool {
        self >= Self::SuccessAtACost
    }
}

#[cfg(test)]
mod tests {
    use super::{Outcome::*, *};

    #[test]
    fn outcomes_match_the_table_in_the_manual() {
        for (dice, successes, number, outcome) in [
            (3, 0, 1, TotalFailure),
            (1, 0, 2, TotalFailure),
            (3, 1, 2, MinorFailure),
            (1, 1, 2, MinorFailure),
            (1, 1, 1, TotalSuccess),
            (3, 3, 2, TotalSuccess),
            (3, 1, 1, SuccessAtACost),
            (5, 2, 2, SuccessAtACost),
            (2, 1, 1, MinorSuccess),
            (4, 2, 2, MinorSuccess),
            (3, 2, 2, MinorSuccess),
        ] {
            assert_eq!(
                Outcome::of(dice, successes, number),
                outcome,
                "{successes} of {dice}, N{number}"
            );
        }
    }

    #[test]
    fn a_six_always_succeeds_and_a_one_never_does() {
        let l4 = Difficulty::default();
        assert_eq!(
            [-9, -1, 0, 1, 9].map(|modifier| l4.face_needed(modifier)),
            [6, 5, 4, 3, 2]
        );
    }

    #[test]
    fn a_cold_case_raises_the_level_or_at_six_the_number() {
        assert_eq!(
            [5, 6].map(|level| Difficulty::nearest(level, 2).cold().to_string()),
            ["L6 N2", "L6 N3"]
        );
    }

    #[test]
    fn the_better_the_hiding_the_harder_the_search() {
        let to_find = [TotalFailure, SuccessAtACost, MinorSuccess, TotalSuccess]
            .map(|it| it.to_find().map(<(u32, u32)>::from));
        assert_eq!(to_find, [None, Some((3, 1)), Some((4, 2)), Some((5, 3))]);
    }

    #[test]
    fn a_level_is_two_to_six() {
        assert!(Difficulty::new(2, 1).is_ok() && Difficulty::new(6, 100).is_ok());
        assert_eq!(
            [1, 7].map(|level| Difficulty::new(level, 1)),
            [Err(BadDifficulty::Level); 2]
        );
        assert_eq!(
            [0, 101].map(|number| Difficulty::new(4, number)),
            [Err(BadDifficulty::Number); 2]
        );
    }
}
