//! A generated mystery in play.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Campaign,
    secrets::{Audience, Secret},
};
use crate::{
    ids::{CaseId, ChannelId, CharacterId, UserId},
    limit::AtMost,
    rules::{
        detective::{
            case::Case,
            clock::{Shift, Time},
        },
        mystery::{
            Approach, Board, ClueId, Evidence, Inquiry, Lead, Mystery, PersonId, Reaction, Size, Truth,
        },
    },
    text::Name,
};

pub const HIGHEST_SEED: i32 = 999_999_999;

/// The case as it was generated. It is bulky, and is dropped when the case closes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Casefile(pub Mystery);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Investigation {
    /// It makes the case again, solution and all.
    pub seed: AtMost<u32, { HIGHEST_SEED as usize }>,
    pub size: Size,
    pub deadline: Time,
    pub inquiry: Inquiry,
    /// The sheets of those who have reached the board.
    pub npcs: BTreeMap<PersonId, CharacterId>,
    /// What broke each lie.
    pub proofs: BTreeMap<PersonId, ClueId>,
    /// Where the detectives are.
    pub last: Option<Lead>,
    /// The GMs who have asked for the solution.
    pub read_by: BTreeSet<UserId>,
    pub arrest: Option<Arrest>,
    /// Kept once the case has closed.
    pub truth: Option<Truth>,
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

/// A search or a questioning whose roll has not stood yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legwork {
    pub case: CaseId,
    pub lead: Lead,
    /// It means nothing in a search.
    pub approach: Approach,
}

/// A generated case whose truth has not been told.
#[derive(Clone, Copy)]
pub struct InPlay<'a> {
    pub case: &'a Case,
    pub mystery: &'a Mystery,
    pub investigation: &'a Investigation,
}

impl<'a> InPlay<'a> {
    pub fn board(self) -> Board<'a> {
        self.investigation.inquiry.board(self.mystery)
    }

    /// Empty, for what is not on the board.
    pub fn name(self, lead: Lead) -> Name {
        self.board().name(lead).cloned().unwrap_or_default()
    }

    /// When the day shift next starts, if it is not on now and that is in time.
    pub fn next_morning(self, now: Time) -> Option<Time> {
        Shift::Day.next_start(now).filter(|&then| then < self.investigation.deadline)
    }

    pub fn npc(self, who: PersonId) -> Option<CharacterId> {
        self.investigation.npcs.get(&who).copied()
    }

    pub fn truth(self, audience: Audience) -> Option<Truth> {
        self.is_open_to(audience).then(|| self.investigation.inquiry.spoil(self.mystery))
    }

    pub fn unfound(self, audience: Audience) -> Option<Vec<Evidence<'a>>> {
        self.is_open_to(audience).then(|| self.investigation.inquiry.unfound(self.mystery))
    }

    fn is_open_to(self, audience: Audience) -> bool {
        audience.may_see(Secret::Solution(self.investigation))
    }
}

impl Campaign {
    pub fn in_play(&self, id: CaseId) -> Option<InPlay<'_>> {
        Some(InPlay {
            case: self.cases.get(&id).filter(|case| case.id == id)?,
            mystery: &self.casefiles.get(&id)?.0,
            investigation: self.investigations.get(&id)?,
        })
    }

    /// The generated case that is open. There is one at a time.
    pub fn mystery(&self) -> Option<InPlay<'_>> {
        self.casefiles.keys().rev().filter_map(|&id| self.in_play(id)).find(|it| it.case.is_open())
    }

    pub fn investigate(&mut self, id: CaseId) -> Option<(&Mystery, &mut Investigation)> {
        Some((&self.casefiles.get(&id)?.0, self.investigations.get_mut(&id)?))
    }
}
