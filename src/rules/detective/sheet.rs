//! A character's numbers in the detective game.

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
    /// What an NPC thinks of the police.
    pub enum Police {
        Likes = "likes",
        Dislikes = "dislikes",
    }
}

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
    /// What is checked out, by its number in the register.
    duty_gear: AtMost<BTreeMap<u64, Name>, MOST_KINDS>,
    car: Option<Car>,
    shift: Shift,
    career: Career,
    private_investigator: bool,
    boss: bool,
    police: Option<Police>,
    /// Of checks against an NPC, as a GM has set it.
    difficulty: Option<Difficulty>,
    /// How an NPC sees each character.
    views: BTreeMap<CharacterId, PointOfView>,
}

impl Sheet {
    pub fn level(&self, skill: Skill) -> u32 {
        self.skills.level(skill)
    }

    /// The dice that a skill gives.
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
