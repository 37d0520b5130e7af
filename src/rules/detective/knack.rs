//! This module defines knacks, the special powers that Noir Points buy. The detective game calls
//! them abilities, but the code keeps that word for the story game's abilities.

use std::{collections::BTreeSet, fmt};

use serde::{Deserialize, Serialize};

use super::skill::Skill;
use crate::text::{
    Name, Phrase,
    vocabulary::{Vocabulary, vocabulary},
};

/// A campaign may add at most this many knacks of its own.
pub const MOST_OWN_KNACKS: usize = 100;

/// A character needs this level in a knack's skill to learn a built-in knack.
pub const LEVEL_NEEDED: u32 = 5;
/// Haymaker and Come-Along Hold take effect when a Rating wins by at least this much.
pub const WIDE_MARGIN: u32 = 6;

vocabulary! {
    pub enum Knack {
        AnythingToHand = "Anything to Hand",
        EasySmile = "Easy Smile",
        Bloodhound = "Bloodhound",
        BlindFire = "Blind Fire",
        HotWire = "Hot Wire",
        Slippery = "Slippery",
        AceUpTheSleeve = "Ace Up the Sleeve",
        IronJaw = "Iron Jaw",
        FaceInTheCrowd = "Face in the Crowd",
        OneDetail = "One Detail",
        Reputation = "Reputation",
        Hunch = "Hunch",
        PokerFace = "Poker Face",
        DetectivesSight = "Detective's Sight",
        CitySleuth = "City Sleuth",
        ColdRead = "Cold Read",
        PressuredSituation = "Pressured Situation",
        Haymaker = "Haymaker",
        ComeAlongHold = "Come-Along Hold",
    }
}

impl Knack {
    pub fn skill(self) -> Skill {
        match self {
            Self::AnythingToHand => Skill::Block,
            Self::EasySmile => Skill::Charm,
            Self::Bloodhound => Skill::Chase,
            Self::BlindFire => Skill::CoverAndShoot,
            Self::HotWire => Skill::Drive,
            Self::Slippery => Skill::Flee,
            Self::AceUpTheSleeve => Skill::Gamble,
            Self::IronJaw => Skill::Health,
            Self::FaceInTheCrowd => Skill::Hide,
            Self::OneDetail => Skill::Inspect,
            Self::Reputation => Skill::Intimidate,
            Self::Hunch => Skill::Intuition,
            Self::PokerFace => Skill::Lie,
            Self::DetectivesSight => Skill::Locate,
            Self::CitySleuth => Skill::Navigate,
            Self::ColdRead => Skill::Observe,
            Self::PressuredSituation => Skill::Shoot,
            Self::Haymaker => Skill::Strike,
            Self::ComeAlongHold => Skill::Wrestle,
        }
    }

    /// Returns whether using the knack makes it unavailable until the character has slept.
    pub fn is_once_a_day(self) -> bool {
        matches!(
            self,
            Self::AnythingToHand | Self::AceUpTheSleeve | Self::Hunch
        )
    }
}

/// This is a knack that a GM made up for the campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnKnack {
    pub name: Name,
    pub skill: Skill,
    pub level: u32,
    pub text: Option<Phrase>,
    /// This bonus is added to every roll of the skill.
    pub bonus: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Knacks {
    pub known: BTreeSet<Knack>,
    pub own: Vec<OwnKnack>,
    pub used_today: BTreeSet<Knack>,
}

/// This is either a built-in knack or a knack that a GM made up.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyKnack {
    Game(Knack),
    Own(OwnKnack),
}

impl AnyKnack {
    pub fn name(&self) -> &str {
        match self {
            Self::Game(knack) => knack.name(),
            Self::Own(own) => own.name.as_str(),
        }
    }

    pub fn skill(&self) -> Skill {
        match self {
            Self::Game(knack) => knack.skill(),
            Self::Own(own) => own.skill,
        }
    }

    /// Returns the skill level that a character needs to learn the knack.
    pub fn level(&self) -> u32 {
        match self {
            Self::Game(_) => LEVEL_NEEDED,
            Self::Own(own) => own.level,
        }
    }
}

impl fmt::Display for AnyKnack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Name::clipped(self.name()).fmt(f)
    }
}

impl Knacks {
    pub fn knows(&self, knack: &AnyKnack) -> bool {
        match knack {
            AnyKnack::Game(knack) => self.has(*knack),
            AnyKnack::Own(knack) => self.own.iter().any(|own| own.name == knack.name),
        }
    }

    pub fn learn(&mut self, knack: AnyKnack) {
        match knack {
            AnyKnack::Game(knack) => _ = self.known.insert(knack),
            AnyKnack::Own(knack) => self.own.push(knack),
        }
    }

    pub fn has(&self, knack: Knack) -> bool {
        self.known.contains(&knack)
    }

    /// Returns the built-in knacks that the character knows and has not used up today.
    pub fn ready(&self) -> impl Iterator<Item = Knack> {
        self.known.difference(&self.used_today).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::vocabulary::Vocabulary;

    #[test]
    fn every_skill_has_one_knack() {
        assert_eq!(
            Knack::ALL
                .iter()
                .map(|knack| knack.skill())
                .collect::<Vec<_>>(),
            Skill::ALL
        );
    }
}
