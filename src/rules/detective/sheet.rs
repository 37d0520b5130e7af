//! This module defines a character's sheet in the detective game. The other modules in this folder
//! add most of its methods.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    car::Car,
    career::Career,
    check::Difficulty,
    clock::Shift,
    gear::MOST_KINDS,
    habit::Habits,
    injury::Injuries,
    knack::{Knack, Knacks},
    meals::Need,
    money::Wallet,
    point_of_view::PointOfView,
    skill::{Skill, Skills},
    sleep::Sleep,
    stance::Stance,
    stress::Stress,
    training::SkillPoints,
};
use crate::{
    ids::CharacterId,
    limit::AtMost,
    text::{Name, vocabulary::vocabulary},
};

vocabulary! {
    /// This says what an NPC thinks of the police.
    pub enum PoliceAttitude {
        Likes = "likes",
        Dislikes = "dislikes",
    }
}

// This macro declares `Sheet` so that every field is public, and is not saved while it has its
// default value.
macro_rules! sheet {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Sheet {
            $($(#[$doc])* #[serde(skip_serializing_if = "crate::limit::is_default")] pub $field: $type,)*
        }
    };
}

sheet! {
    skills: Skills,
    skill_points: SkillPoints,
    knacks: Knacks,
    detective_dice: u32,
    injuries: Injuries,
    stance: Stance,
    stress: Stress,
    sleep: Sleep,
    food: Need,
    drink: Need,
    habits: Habits,
    wallet: Wallet,
    belongings: AtMost<BTreeMap<Name, u32>, MOST_KINDS>,
    /// This holds the police equipment that is checked out, keyed by its number in the register.
    duty_gear: AtMost<BTreeMap<u64, Name>, MOST_KINDS>,
    car: Option<Car>,
    shift: Shift,
    career: Career,
    private_investigator: bool,
    boss: bool,
    police: Option<PoliceAttitude>,
    /// This is the difficulty of checks against this NPC, if it has been set.
    difficulty: Option<Difficulty>,
    /// This holds this NPC's Point of View of each character.
    views: BTreeMap<CharacterId, PointOfView>,
}

impl Sheet {
    pub fn level(&self, skill: Skill) -> u32 {
        self.skills.level(skill)
    }

    /// Returns the number of dice for a skill: its level, plus any extra die from a knack.
    pub fn dice(&self, skill: Skill) -> u32 {
        self.level(skill)
            + u32::from(skill == Skill::Intimidate && self.knacks.has(Knack::Reputation))
    }

    pub fn lift_pounds(&self) -> u32 {
        20 * self.level(Skill::Strike) + 60
    }

    pub fn view_of(&self, who: CharacterId) -> PointOfView {
        self.views.get(&who).copied().unwrap_or_default()
    }
}
