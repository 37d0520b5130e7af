//! This module answers yes-or-no questions with dice, for a table that has no GM to ask.

use crate::{rules::dice::Face, text::vocabulary::vocabulary};

vocabulary! {
    pub enum Odds {
        Even = "even" | "50/50" | "fifty-fifty",
        Likely = "likely",
        Unlikely = "unlikely",
        VeryLikely = "very likely" | "almost certain",
        VeryUnlikely = "very unlikely",
    }
}

impl Odds {
    /// Returns the lowest face that means yes.
    pub fn face_needed(self) -> u32 {
        match self {
            Self::VeryLikely => 2,
            Self::Likely => 3,
            Self::Even => 4,
            Self::Unlikely => 5,
            Self::VeryUnlikely => 6,
        }
    }
}

/// A qualifier strengthens an answer ("yes, and") or weakens it ("yes, but").
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    And,
    But,
}

/// The first die decides between yes and no, and the second decides the qualifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OracleRoll {
    pub odds: Odds,
    pub faces: [Face; 2],
}

impl OracleRoll {
    pub fn is_yes(self) -> bool {
        self.faces[0].pips() >= self.odds.face_needed()
    }

    pub fn qualifier(self) -> Option<Qualifier> {
        match self.faces[1].pips() {
            1 | 2 => Some(Qualifier::But),
            3 | 4 => None,
            _ => Some(Qualifier::And),
        }
    }
}
