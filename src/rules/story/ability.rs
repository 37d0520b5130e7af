//! The eight abilities.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{
    limit::AtMost,
    text::vocabulary::{Vocabulary, vocabulary},
};

vocabulary! {
    pub enum Ability {
        Fists = "Fists",
        Feet = "Feet" | "Legs",
        Nerves = "Nerves" | "Guts",
        Brains = "Brains",
        Face = "Face",
        Nose = "Nose",
        Spine = "Spine",
        Heart = "Heart",
    }
}

impl Ability {
    /// A Major Wound weighs more on these, and the dying cannot use them.
    pub fn is_bodily(self) -> bool {
        matches!(self, Self::Fists | Self::Feet)
    }
}

pub const SCORES: RangeInclusive<u32> = 1..=5;
pub const AVERAGE: u32 = 3;
pub const HIGH: u32 = 4;
pub const LOW: u32 = 2;
pub const BUDGET: u32 = 24;

/// Only scores other than the average are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Abilities(BTreeMap<Ability, AtMost<u32, { *SCORES.end() as usize }>>);

impl Abilities {
    pub fn score(&self, ability: Ability) -> u32 {
        self.0.get(&ability).map_or(AVERAGE, |score| {
            score.0.clamp(*SCORES.start(), *SCORES.end())
        })
    }

    pub fn set(&mut self, ability: Ability, score: u32) {
        if score == AVERAGE {
            self.0.remove(&ability);
        } else {
            self.0.insert(ability, score.into());
        }
    }

    pub fn total(&self) -> u32 {
        Ability::ALL
            .iter()
            .map(|&ability| self.score(ability))
            .sum()
    }
}
