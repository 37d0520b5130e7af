//! This module holds a ruling, which is a move in a case that waits for a GM's decision.

use serde::{Deserialize, Serialize};

use super::{Campaign, settings::Rulings};
use crate::{
    ids::{CaseId, ChannelId, CharacterId, ClueId, PersonId},
    rules::case::{Approach, Ask, Case, Inducement, Lead},
    text::{Name, Prose},
};

pub const MOST_RULINGS: usize = 100;
/// One detective may have this many rulings waiting, so that nobody can flood the GM with pings.
pub const MOST_RULINGS_EACH: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    /// The move was made in this channel, and its result is shown there.
    pub channel: ChannelId,
    pub case: CaseId,
    pub who: CharacterId,
    pub request: Request,
    /// The player gave these words with the move.
    pub words: Option<Prose>,
}

/// A request is what the detective wants to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Legwork(Legwork),
    Evidence(PersonId, Vec<ClueId>),
    Accusation(PersonId, Vec<ClueId>),
    /// The detective named something that is not on the board, and that may not exist.
    OffScript(Sought, Name),
}

/// This is a search or a questioning that has not been rolled yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legwork {
    pub ask: Ask,
    /// With no approach, a detective questions in the way for which they have the most dice.
    pub approach: Option<Approach>,
    pub inducement: Option<Inducement>,
    pub modifier: i32,
    /// The player chose to roll only this many dice.
    pub fewer: Option<u32>,
}

/// This is the kind of thing that a detective is looking for off the script.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sought {
    Place,
    Person,
    Topic(PersonId),
}

impl Request {
    /// Returns the place or the person that the request is aimed at, if the case has it.
    pub fn lead(&self) -> Option<Lead> {
        match *self {
            Self::Legwork(ref legwork) => Some(legwork.ask.lead),
            Self::Evidence(who, _)
            | Self::Accusation(who, _)
            | Self::OffScript(Sought::Topic(who), _) => Some(Lead::Question(who)),
            Self::OffScript(..) => None,
        }
    }
}

impl Campaign {
    /// Returns whether a person runs the case, and so can be asked to rule on it.
    pub fn gm_runs(&self, case: &Case) -> bool {
        !self.rights.is_open_table() && !self.bot_runs(case)
    }

    /// Returns whether every search or question at this lead waits for the GM.
    pub fn gm_rules_on(&self, case: &Case, lead: Lead) -> bool {
        self.gm_runs(case)
            && (self.settings.rulings == Rulings::Gm || case.progress.is_locked(&case.script, lead))
    }

    /// Drops each ruling whose case, detective or lead has gone.
    pub(super) fn tidy_rulings(&mut self) {
        let can_be_ruled_on = |ruling: &Ruling| {
            let case = self
                .cases
                .get(&ruling.case)
                .filter(|it| it.is_open() && !self.bot_runs(it));
            let is_playing = |it: &crate::rules::character::Character| {
                !it.is_npc() && !it.retired && !it.dead && !self.rights.is_player_removed(it)
            };
            case.is_some_and(|case| {
                ruling
                    .request
                    .lead()
                    .is_none_or(|it| case.script.name(it).is_some())
            }) && self.get(ruling.who).is_ok_and(is_playing)
        };
        let over = self.rulings.iter().filter(|(_, it)| !can_be_ruled_on(it));
        for id in Vec::from_iter(over.map(|(&id, _)| id)) {
            self.rulings.remove(&id);
        }
    }
}
