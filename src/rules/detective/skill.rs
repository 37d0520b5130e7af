//! The nineteen skills, and a character's levels in them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{limit::AtMost, text::vocabulary::vocabulary};

vocabulary! {
    pub enum Skill {
        Block = "Block",
        Charm = "Charm",
        Chase = "Chase",
        CoverAndShoot = "Cover & Shoot" | "cover and shoot" | "cover shoot" | "cover&shoot" | "cover n shoot" | "cns" | "c&s" | "c s",
        Drive = "Drive",
        Flee = "Flee",
        Gamble = "Gamble",
        Health = "Health",
        Hide = "Hide",
        Inspect = "Inspect",
        Intimidate = "Intimidate",
        Intuition = "Intuition",
        Lie = "Lie",
        Locate = "Locate",
        Navigate = "Navigate",
        Observe = "Observe",
        Shoot = "Shoot",
        Strike = "Strike",
        Wrestle = "Wrestle",
    }
}

/// The game has no top level. This one is far above any Boss.
pub const HIGHEST_LEVEL: u32 = 30;

impl Skill {
    /// Swayed by Point of View.
    pub fn is_social(self) -> bool {
        matches!(self, Self::Charm | Self::Intimidate | Self::Lie)
    }

    /// Cannot be used while subdued.
    pub fn is_physical(self) -> bool {
        self.is_rating()
            || matches!(
                self,
                Self::Chase | Self::Flee | Self::Drive | Self::Shoot | Self::Hide
            )
    }

    /// Counts as Fists or Feet, where wounds touch skills.
    pub fn is_bodily(self) -> bool {
        matches!(
            self,
            Self::Block | Self::Chase | Self::Flee | Self::Strike | Self::Wrestle
        )
    }

    /// Rolled as a Rating when no difficulty is named.
    pub fn is_rating(self) -> bool {
        matches!(
            self,
            Self::Block | Self::Strike | Self::Wrestle | Self::CoverAndShoot
        )
    }
}

/// Only levels above the first are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skills(BTreeMap<Skill, AtMost<u32, { HIGHEST_LEVEL as usize }>>);

impl Skills {
    pub fn level(&self, skill: Skill) -> u32 {
        self.0
            .get(&skill)
            .map_or(1, |level| level.0.clamp(1, HIGHEST_LEVEL))
    }

    pub fn set(&mut self, skill: Skill, level: u32) {
        if level > 1 {
            self.0.insert(skill, level.min(HIGHEST_LEVEL).into());
        } else {
            self.0.remove(&skill);
        }
    }

    /// The skills above level 1, best first.
    pub fn trained(&self) -> Vec<(Skill, u32)> {
        let mut trained: Vec<_> = self
            .0
            .keys()
            .map(|&skill| (skill, self.level(skill)))
            .collect();
        trained.sort_by_key(|&(_, level)| std::cmp::Reverse(level));
        trained
    }

    /// The skill points that these levels took.
    pub fn cost(&self) -> u32 {
        self.0.keys().map(|&skill| self.level(skill) - 1).sum()
    }

    pub fn extend(&mut self, levels: impl IntoIterator<Item = (Skill, u32)>) {
        levels
            .into_iter()
            .for_each(|(skill, level)| self.set(skill, level));
    }
}
