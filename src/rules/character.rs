//! Someone in the story, with a sheet for each game.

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
    /// The parts of a sheet that are only words.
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

/// How much the players know of an NPC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    #[default]
    Met,
    /// They can be named, and are not offered.
    Unmet,
    /// They do not exist for players.
    Hidden,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    pub id: CharacterId,
    pub name: Name,
    /// Nobody, for an NPC.
    pub player: Option<UserId>,
    pub retired: bool,
    pub dead: bool,
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    pub presence: Presence,
    pub details: BTreeMap<Detail, Prose>,
    /// The address of a picture.
    pub portrait: Option<String>,
    /// A GM's own, such as Handcuffed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Few<Name, MOST_CONDITIONS>,
    pub detective: detective::Sheet,
    pub story: story::Sheet,
}

impl Character {
    /// Whether they are the Kid, or their age is under 18.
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

    /// Players' characters and Bosses roll against an opponent; anyone else is a check.
    pub fn is_rated(&self) -> bool {
        !self.is_npc() || self.detective.boss
    }

    pub fn is_unconscious(&self) -> bool {
        !self.dead && self.detective.is_knocked_out()
    }

    /// Cannot take a turn.
    pub fn is_out(&self) -> bool {
        self.dead || self.retired || self.is_unconscious()
    }

    /// Out, or subdued.
    pub fn is_helpless(&self) -> bool {
        self.is_out() || self.detective.stance.held_by.is_some()
    }

    /// Death ends both sheets, and takes every IP on them out of the game.
    pub fn die(&mut self) {
        self.dead = true;
        self.story.intimacy.lose_all();
    }
}
