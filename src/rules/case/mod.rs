//! A case, whoever made it: typed in, imported, shipped or generated.
//!
//! Its [`Script`] is what a case file holds. Its [`Progress`] is how far one table has got.

pub mod audit;
pub mod effort;
pub mod method;
pub mod night;
mod progress;
pub mod reasoning;
mod script;
pub mod topics;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use self::{
    effort::{Approach, Effort},
    progress::{Ask, Discovery, Finding, MOST_DISCOVERIES, Progress, Proof},
    script::{
        AllOf, Clue, Lead, MOST_OF_EACH, MOST_TOGETHER, Needs, Person, Place, Reaction, Script,
        Source,
    },
};
use super::{
    character::Character,
    detective::{
        career::Rank,
        clock::{Span, Time},
    },
};
use crate::{
    ids::{CaseId, ChannelId, CharacterId, PersonId, UserId},
    limit::{AtMost, Few},
    text::{Name, Phrase, vocabulary::vocabulary},
};

pub const MOST_NOTES: usize = 200;
/// How many closed generated cases a campaign keeps whole. Of older ones it keeps the ending.
pub const GENERATED_KEPT: usize = 50;
pub const HIGHEST_SEED: i32 = 999_999_999;
/// Each further detective brings this much legwork to a case that counts it.
const FRESH_LEGS: Span = Span::hours(2);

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

vocabulary! {
    pub enum Size {
        /// About a quarter of an hour.
        Short = "short",
        Evening = "evening",
        /// Several evenings.
        Long = "long",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    Typed,
    File,
    Generated {
        size: Size,
        /// If it makes the case again. One that was dealt from the city's deck has none.
        seed: Option<AtMost<u32, { HIGHEST_SEED as usize }>>,
        /// What its proof would tell of whoever is behind a run of cases.
        prize: Option<Phrase>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub by: Option<UserId>,
    pub text: Phrase,
    /// The private place where it was pinned, if it was not pinned for the whole table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_in: Option<ChannelId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accusation {
    pub who: PersonId,
    pub proof: Proof,
}

/// A culprit who has been named, and is not coming quietly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrest {
    pub culprit: CharacterId,
    /// The accuser, and whoever has joined in.
    pub detectives: Vec<CharacterId>,
    pub channel: ChannelId,
    pub began: Time,
    pub doing: Reaction,
    pub proved: bool,
    /// Whose attacks and failed pleas have had no answer yet.
    pub provoked_by: Vec<CharacterId>,
    /// How many of those a hostage taker has stood.
    pub strain: u32,
    /// Whether the culprit was caught, once a chase has settled it.
    pub caught: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    pub id: CaseId,
    pub origin: Origin,
    /// Not started, and so not there for players.
    pub draft: bool,
    pub opened: Time,
    /// Every player's character, unless some are named.
    pub crew: Option<BTreeSet<CharacterId>>,
    pub script: Script,
    pub progress: Progress,
    pub notes: Few<Note, MOST_NOTES>,
    /// The GMs who have asked for a sealed solution.
    pub read_by: BTreeSet<UserId>,
    pub accusation: Option<Accusation>,
    pub arrest: Option<Arrest>,
    pub ending: Option<Ending>,
    /// The table has heard the solution.
    pub told: bool,
}

impl Case {
    pub fn title(&self) -> &Name {
        &self.script.title
    }

    pub fn is_open(&self) -> bool {
        self.ending.is_none() && !self.draft
    }

    pub fn size(&self) -> Option<Size> {
        if let Origin::Generated { size, .. } = self.origin {
            Some(size)
        } else {
            None
        }
    }

    pub fn has_on_it(&self, character: &Character) -> bool {
        !character.is_npc()
            && !character.dead
            && self
                .crew
                .as_ref()
                .is_none_or(|crew| crew.contains(&character.id))
    }

    pub fn deadline(&self) -> Option<Time> {
        self.script.days.map(|days| self.opened + days)
    }

    /// Nothing, where only the calendar counts.
    pub fn legwork_left(&self) -> Option<Span> {
        let others = self.progress.on_the_job.len().saturating_sub(1).min(3) as u32;
        let all = self.script.legwork? + FRESH_LEGS.times(others);
        Some(all - self.progress.spent.min(all))
    }

    /// Whether a search or a question may still be begun.
    pub fn has_legwork_left(&self) -> bool {
        self.legwork_left() != Some(Span::NONE)
    }

    pub fn is_filed_away(&self) -> bool {
        self.size().is_some() && self.script.night.is_none()
    }

    /// Leaves only how it ended. Ten years of whole generated cases would fill a campaign.
    pub fn file_away(&mut self) {
        let Script {
            title,
            crime,
            cold,
            briefing,
            solution,
            ..
        } = std::mem::take(&mut self.script);
        self.script = Script {
            title,
            crime,
            cold,
            briefing,
            solution,
            ..Script::default()
        };
        (self.progress, self.accusation) = Default::default();
    }
}
