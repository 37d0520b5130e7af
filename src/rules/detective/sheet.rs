//! A character's numbers in the detective game.

use serde::{Deserialize, Serialize};

use super::{
    car::Car,
    clock::Shift,
    injury::Injuries,
    money::Wallet,
    skill::{Skill, Skills},
    sleep::Sleep,
    stance::Stance,
    stress::Stress,
    training::SkillPoints,
};
use crate::{
    rules::modifiers::{Cause, Modifiers},
    text::vocabulary::vocabulary,
};

vocabulary! {
    /// What an NPC thinks of the police.
    pub enum Police {
        Likes = "likes",
        Dislikes = "dislikes",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub skills: Skills,
    pub skill_points: SkillPoints,
    pub detective_dice: u32,
    pub injuries: Injuries,
    pub stress: Stress,
    pub sleep: Sleep,
    pub stance: Stance,
    pub wallet: Wallet,
    pub car: Option<Car>,
    pub shift: Shift,
    pub private_investigator: bool,
    pub boss: bool,
    pub police: Option<Police>,
}

impl Sheet {
    pub fn level(&self, skill: Skill) -> u32 {
        self.skills.level(skill)
    }

    /// What weighs on all rolls.
    pub fn penalties(&self) -> Modifiers {
        Modifiers::default()
            .less(Cause::Stress, self.stress.penalty())
            .less(Cause::LostSleep, self.sleep.penalty)
    }

    pub fn lift_pounds(&self) -> u32 {
        20 * self.level(Skill::Strike) + 60
    }
}
