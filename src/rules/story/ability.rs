//! This module defines the story game's eight abilities and a character's scores in them.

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
    /// Returns whether this is Fists or Feet. A Major Wound gives these two a larger penalty, and a
    /// dying character cannot use them.
    pub fn is_bodily(self) -> bool {
        matches!(self, Self::Fists | Self::Feet)
    }
}

pub const SCORES: RangeInclusive<u32> = 1..=5;
pub const AVERAGE: u32 = 3;
pub const HIGH: u32 = 4;
pub const LOW: u32 = 2;
/// By default, a character's eight scores may add up to this many points.
pub const BUDGET: u32 = 24;

/// This holds a character's scores. An ability that is missing from the map has the average score.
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
