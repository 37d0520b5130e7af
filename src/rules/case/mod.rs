//! This module defines a detective case, whether it was typed in, imported from a file, taken from
//! the library or generated.
//!
//! A case's [`Script`] is what a case file holds. Its [`Progress`] is how far one table has got.

pub mod audit;
pub mod correction;
pub mod effort;
pub mod method;
pub mod night;
mod progress;
mod proof;
pub mod reasoning;
mod script;
pub mod shortest;
pub mod topics;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    character::Character,
    detective::{
        career::Rank,
        clock::{Span, Time},
    },
};
use crate::{
    ids::{CaseId, ChannelId, CharacterId, ClueId, PersonId, UserId},
    limit::{AtMost, Few},
    rules::detective::money::Money,
    text::{Name, Phrase, vocabulary::vocabulary},
};

pub use self::{
    effort::{Approach, Effort, Inducement},
    progress::{Ask, Discovery, Finding, MOST_DISCOVERIES, Progress},
    proof::{Grade, Proof, ProofStep},
    script::{
        AllOf, Clue, ClueOrigin, Lead, MOST_OF_EACH, MOST_TOGETHER, Person, Place, Reaction,
        RequiredRoll, Script,
    },
};

pub const MOST_NOTES: usize = 200;
/// A campaign keeps this many closed generated cases in full. [`Case::prune`] shrinks older ones.
pub const GENERATED_KEPT: usize = 50;
pub const HIGHEST_SEED: i32 = 999_999_999;
/// In a case that limits legwork, each detective after the first adds this much, up to three times.
const EXTRA_LEGWORK: Span = Span::hours(2);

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
    /// Returns the kind of crime that this rank investigates, or `None` for an Agent, who takes
    /// any.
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
    /// A fate is what the detectives do with a culprit whom they have caught.
    pub enum Fate {
        HandedIn = "hand them in",
        Buried = "bury it",
        Traded = "trade on it",
    }
}

impl Fate {
    /// Returns what the detective who chooses this fate is paid.
    pub fn pay(self) -> Money {
        Money::dollars(match self {
            Self::HandedIn => 25,
            Self::Buried => 0,
            Self::Traded => 200,
        })
    }

    /// Returns how many people in the next case have heard of the choice, and the change in their
    /// Point of View of the detective.
    pub fn reputation(self) -> (usize, i32) {
        match self {
            Self::HandedIn => (1, -2),
            Self::Buried => (usize::MAX, 2),
            Self::Traded => (usize::MAX, -2),
        }
    }
}

/// This records a detective's choice of a fate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub by: CharacterId,
    pub fate: Fate,
    /// This is true once a later case has felt the choice, which happens only once.
    pub is_remembered: bool,
}

vocabulary! {
    pub enum Size {
        /// A short case takes about a quarter of an hour to play.
        Short = "short",
        Evening = "evening",
        /// A long case takes several evenings to play.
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
        /// This seed generates the same case again. A case that drew on the campaign's city has
        /// none, because the seed alone would not reproduce it.
        seed: Option<AtMost<u32, { HIGHEST_SEED as usize }>>,
        /// Proving the case reveals this fact about the mastermind behind a series of cases.
        prize: Option<Phrase>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub by: Option<UserId>,
    pub text: Phrase,
    /// This is the private place where the note was pinned, or `None` if the whole table sees it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_in: Option<ChannelId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accusation {
    pub who: PersonId,
    pub proof: Proof,
}

/// An arrest is under way while an accused culprit runs, fights or holds a hostage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrest {
    pub culprit: CharacterId,
    /// The list holds the accuser and every detective who has joined in.
    pub detectives: Vec<CharacterId>,
    pub channel: ChannelId,
    pub began: Time,
    pub doing: Reaction,
    pub proved: bool,
    /// The culprit has yet to respond to an attack or a failed plea by each of these characters.
    pub provoked_by: Vec<CharacterId>,
    /// This counts the attacks and failed pleas that a hostage taker has put up with.
    pub strain: u32,
    /// This says whether the culprit was caught. It is `None` until a chase has decided that.
    pub caught: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    pub id: CaseId,
    pub origin: Origin,
    /// A draft has not been started, so players cannot see it.
    pub draft: bool,
    pub opened: Time,
    /// These characters are assigned to the case. `None` means every player character.
    pub crew: Option<BTreeSet<CharacterId>>,
    pub script: Script,
    pub progress: Progress,
    pub notes: Few<Note, MOST_NOTES>,
    /// These users have asked to read the sealed solution.
    pub read_by: BTreeSet<UserId>,
    pub accusation: Option<Accusation>,
    /// The accusation cited these clues.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cited: Vec<ClueId>,
    pub arrest: Option<Arrest>,
    pub ending: Option<Ending>,
    /// This is true once the table has been told the solution.
    pub told: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<Choice>,
}

impl Case {
    pub fn title(&self) -> &Name {
        &self.script.title
    }

    pub fn is_open(&self) -> bool {
        self.ending.is_none() && !self.draft
    }

    /// Returns the size of a generated case, or `None` for any other case.
    pub fn size(&self) -> Option<Size> {
        if let Origin::Generated { size, .. } = self.origin {
            Some(size)
        } else {
            None
        }
    }

    pub fn is_assigned_to(&self, character: &Character) -> bool {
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

    /// Returns the time left for searches and questions, or `None` if the case does not limit it.
    pub fn legwork_left(&self) -> Option<Span> {
        let others = self.progress.on_the_job.len().saturating_sub(1).min(3) as u32;
        let all = self.script.legwork? + EXTRA_LEGWORK.times(others);
        Some(all - self.progress.spent.min(all))
    }

    pub fn has_legwork_left(&self) -> bool {
        self.legwork_left() != Some(Span::NONE)
    }

    /// Returns whether the right person was accused and the story told, and their fate is open.
    pub fn awaits_a_choice(&self) -> bool {
        let is_right = self
            .accusation
            .is_some_and(|it| Some(it.who) == self.script.culprit);
        is_right && self.told && self.ending == Some(Ending::Solved) && self.choice.is_none()
    }

    pub fn is_pruned(&self) -> bool {
        self.size().is_some() && self.script.night.is_none()
    }

    /// Discards the places, people, clues and progress, and keeps the briefing and the solution.
    /// Without this, years of generated cases would take a campaign past its size limit.
    pub fn prune(&mut self) {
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
