//! Cases, with their clues, suspects and notes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{career::Rank, chase::Runner, check::Outcome, clock::Time};
use crate::{
    ids::{CaseId, CharacterId, UserId},
    limit::Few,
    rules::character::Character,
    text::{Line, Name, Prose, vocabulary::vocabulary},
};

/// Of clues, of suspects and of notes.
pub const MOST_ON_A_BOARD: usize = 200;

vocabulary! {
    pub enum Crime {
        Robbery = "robbery",
        CarCrash = "car crash" | "crash" | "traffic",
        Arson = "arson" | "fire",
        Murder = "murder" | "homicide",
        Vice = "vice" | "drugs",
    }
}

impl Rank {
    /// What the desk handles. An Agent takes anything.
    pub fn crime(self) -> Option<Crime> {
        Some(match self {
            Self::Patrol => Crime::Robbery,
            Self::Traffic => Crime::CarCrash,
            Self::Arson => Crime::Arson,
            Self::Homicide => Crime::Murder,
            Self::Vice => Crime::Vice,
            Self::Agent => return None,
        })
    }
}

vocabulary! {
    pub enum Ending {
        Solved = "solved",
        Failed = "failed",
        Cold = "cold",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clue {
    pub name: Name,
    pub detail: Option<Prose>,
    /// Whose lie it breaks.
    pub exposes: Option<CharacterId>,
    pub hidden: bool,
    /// Whether that lie has been broken in the open.
    pub proved: bool,
}

impl Clue {
    /// No die is rolled.
    pub fn against(&self, who: CharacterId) -> Outcome {
        if self.exposes == Some(who) { Outcome::TotalSuccess } else { Outcome::TotalFailure }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub by: Option<UserId>,
    pub text: Line,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    pub id: CaseId,
    pub title: Name,
    pub crime: Option<Crime>,
    pub cold: bool,
    pub opened: Time,
    /// Every player's character, unless some are named.
    pub crew: Option<BTreeSet<CharacterId>>,
    pub clues: Few<Clue, MOST_ON_A_BOARD>,
    pub suspects: Few<Runner, MOST_ON_A_BOARD>,
    pub notes: Few<Note, MOST_ON_A_BOARD>,
    pub ending: Option<Ending>,
}

impl Case {
    pub fn is_open(&self) -> bool {
        self.ending.is_none()
    }

    pub fn has_on_it(&self, character: &Character) -> bool {
        !character.is_npc()
            && !character.dead
            && self.crew.as_ref().is_none_or(|crew| crew.contains(&character.id))
    }
}
