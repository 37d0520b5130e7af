//! This module defines the detective game's nineteen skills and a character's levels in them.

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

/// The game sets no highest level, so the bot uses this limit, which is far above any Boss.
pub const HIGHEST_LEVEL: u32 = 30;

impl Skill {
    /// Returns the skill that resists this one. It is Observe where the rules name no other.
    pub fn opposite(self) -> Self {
        match self {
            Self::Observe => Self::Lie,
            Self::Chase => Self::Flee,
            Self::Flee => Self::Chase,
            Self::Strike => Self::Block,
            Self::Block => Self::Strike,
            Self::CoverAndShoot | Self::Drive | Self::Gamble | Self::Wrestle => self,
            _ => Self::Observe,
        }
    }

    /// Returns whether an NPC's Point of View affects checks of this skill.
    pub fn is_social(self) -> bool {
        matches!(self, Self::Charm | Self::Intimidate | Self::Lie)
    }

    /// Returns whether a subdued character is unable to use this skill.
    pub fn is_physical(self) -> bool {
        self.is_rating()
            || matches!(
                self,
                Self::Chase | Self::Flee | Self::Drive | Self::Shoot | Self::Hide
            )
    }

    /// Returns whether story-game wounds affect this skill as they do Fists and Feet.
    pub fn is_bodily(self) -> bool {
        matches!(
            self,
            Self::Block | Self::Chase | Self::Flee | Self::Strike | Self::Wrestle
        )
    }

    /// Returns whether this skill is rolled as a Rating when no difficulty is named.
    pub fn is_rating(self) -> bool {
        matches!(
            self,
            Self::Block | Self::Strike | Self::Wrestle | Self::CoverAndShoot
        )
    }
}

/// This holds a character's levels. A skill that is missing from the map is at level 1.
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

    /// Returns the skills above level 1, highest first.
    pub fn trained(&self) -> Vec<(Skill, u32)> {
        let mut trained: Vec<_> = self
            .0
            .keys()
            .map(|&skill| (skill, self.level(skill)))
            .collect();
        trained.sort_by_key(|&(_, level)| std::cmp::Reverse(level));
        trained
    }

    /// Returns the number of skill points that these levels cost.
    pub fn cost(&self) -> u32 {
        self.0.keys().map(|&skill| self.level(skill) - 1).sum()
    }

    pub fn extend(&mut self, levels: impl IntoIterator<Item = (Skill, u32)>) {
        levels
            .into_iter()
            .for_each(|(skill, level)| self.set(skill, level));
    }
}
