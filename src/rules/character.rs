//! This module defines a character, who may be a player's or an NPC and has a sheet for each game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{detective, safety, story, story::archetype::Archetype};
use crate::{
    ids::{CharacterId, UserId},
    limit::Few,
    text::{Name, Prose, vocabulary::vocabulary},
};

pub const MOST_CONDITIONS: usize = 10;

vocabulary! {
    /// These parts of a sheet are free text, such as the character's occupation or age.
    pub enum Detail {
        Occupation = "Occupation",
        Gender = "Gender",
        Age = "Age",
        Look = "Look",
        Tell = "Tell",
        Address = "Address",
        Past = "Past",
        Reason = "Reason for the work",
        Needs = "Needs",
        Wants = "Wants",
        Fears = "Fears",
        Weakness = "Weakness",
        Notes = "Notes",
    }
}

/// This says how much the players know about an NPC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    #[default]
    Met,
    /// The NPC has not appeared yet. Players are not offered the name, but may type it in full.
    Unmet,
    /// Players can neither see the NPC nor refer to them by name.
    Hidden,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    pub id: CharacterId,
    pub name: Name,
    /// This is `None` for an NPC.
    pub player: Option<UserId>,
    pub retired: bool,
    pub dead: bool,
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    pub presence: Presence,
    pub details: BTreeMap<Detail, Prose>,
    /// This is the URL of the character's picture.
    pub portrait: Option<String>,
    /// These are labels that a GM made up, such as Handcuffed. They change no roll.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Few<Name, MOST_CONDITIONS>,
    pub detective: detective::Sheet,
    pub story: story::Sheet,
}

impl Character {
    /// Returns whether the character has the Kid archetype or an age under 18.
    pub fn may_be_a_child(&self) -> bool {
        self.story.archetype == Some(Archetype::Kid)
            || self
                .details
                .get(&Detail::Age)
                .is_some_and(|age| safety::is_a_childs_age(age.as_str()))
    }

    pub fn is_npc(&self) -> bool {
        self.player.is_none()
    }

    /// Returns whether the character rolls a Rating in chases and gambling, as players' characters
    /// and Bosses do. Against anyone else, the opponent just rolls a check.
    pub fn rolls_ratings(&self) -> bool {
        !self.is_npc() || self.detective.boss
    }

    pub fn is_unconscious(&self) -> bool {
        !self.dead && self.detective.is_knocked_out()
    }

    /// Returns whether the character is unable to take a turn.
    pub fn is_out(&self) -> bool {
        self.dead || self.retired || self.is_unconscious()
    }

    /// Returns whether the character is unable to defend against an attack.
    pub fn is_helpless(&self) -> bool {
        self.is_out() || self.detective.stance.held_by.is_some()
    }

    /// Kills the character in both games. All Intimacy Points on their sheet leave the game.
    pub fn die(&mut self) {
        self.dead = true;
        self.story.intimacy.lose_all();
    }
}
