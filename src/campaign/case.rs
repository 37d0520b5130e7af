//! This module answers questions about a campaign's cases: who runs each case, and how much of it
//! an audience may know.

use serde::{Deserialize, Serialize};

use super::{
    Campaign,
    channels::Listener,
    secrets::{Audience, Secret},
};
use crate::{
    ids::{CaseId, CharacterId, ClueId, PersonId, PlaceId},
    rules::{
        case::{Approach, Ask, Case, Clue, Discovery, Lead, Note, Origin, Person, Place},
        character::{Character, Presence},
    },
    text::Name,
};

/// This describes a search or a questioning whose roll has not been settled yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeadAttempt {
    pub case: CaseId,
    pub lead: Lead,
    /// The approach applies only to a questioning, and is ignored in a search.
    pub approach: Approach,
    #[serde(default)]
    pub topic: Option<Name>,
}

impl LeadAttempt {
    pub fn ask(&self) -> Ask {
        Ask {
            lead: self.lead,
            topic: self.topic.clone(),
        }
    }
}

/// This is a case as one audience knows it. Names, refusals and suggestions all come from this
/// view, so that they cannot reveal what the audience has not found.
#[derive(Clone, Copy)]
pub struct CaseView<'a> {
    pub campaign: &'a Campaign,
    pub case: &'a Case,
    pub audience: Audience,
}

impl<'a> CaseView<'a> {
    pub fn sees_secrets(self) -> bool {
        self.audience
            .may_see(Secret::Case(self.campaign, self.case))
    }

    pub fn knows(self, lead: Lead) -> bool {
        self.case.progress.knows(&self.case.script, lead) || self.sees_secrets()
    }

    /// Returns whether a lead is locked, and has no GM who could let the detectives in.
    pub fn is_out_of_reach(self, lead: Lead) -> bool {
        !self.campaign.gm_runs(self.case) && self.case.progress.is_locked(&self.case.script, lead)
    }

    pub fn places(self) -> impl Iterator<Item = (PlaceId, &'a Place)> {
        self.case
            .script
            .places
            .iter()
            .map(|(&id, it)| (id, it))
            .filter(move |&(id, _)| self.knows(Lead::Search(id)))
    }

    pub fn people(self) -> impl Iterator<Item = (PersonId, &'a Person)> {
        self.case
            .script
            .people
            .iter()
            .map(|(&id, it)| (id, it))
            .filter(move |&(id, _)| self.knows(Lead::Question(id)))
    }

    pub fn suspects(self) -> impl Iterator<Item = (PersonId, &'a Person)> {
        self.people().filter(|(_, it)| it.suspect)
    }

    /// Returns the clues that the table has, in the order found, followed by any other clues that
    /// the audience may see.
    pub fn clues(self) -> Vec<(ClueId, &'a Clue)> {
        let script = &self.case.script;
        let progress = &self.case.progress;
        let is_seen = |(id, clue): &(&ClueId, &Clue)| {
            self.sees_secrets()
                || (clue.own && self.audience == Audience::Gms)
                || self.holds_privately(**id)
        };
        let found = progress
            .found
            .iter()
            .filter_map(|id| script.clues.get_key_value(id));
        found
            .chain(
                script
                    .clues
                    .iter()
                    .filter(|(id, _)| !progress.has(**id))
                    .filter(is_seen),
            )
            .map(|(&id, it)| (id, it))
            .collect()
    }

    /// Returns whether the audience is a single user who has the clue privately: it was given to
    /// one of their characters, or found in a private place where they have used the bot.
    pub fn holds_privately(self, clue: ClueId) -> bool {
        let Audience::User(user) = self.audience else {
            return false;
        };
        let is_theirs = |&who: &CharacterId| {
            self.campaign
                .get(who)
                .is_ok_and(|it| it.player == Some(user))
        };
        // A GM may be told of every private place, but must not count as holding the clues found
        // there, or they could show those clues to a suspect.
        let mut finds = self.campaign.finds_for(Listener::User(user), self.case.id);
        self.case
            .progress
            .given
            .get(&clue)
            .is_some_and(|holders| holders.iter().any(is_theirs))
            || (!self.campaign.rights.gms.contains(&user)
                && finds.any(|(_, find)| *find == Discovery::Clue(clue)))
    }

    /// Returns the notes that the audience may read, each with its number, counted from 1.
    pub fn notes(self) -> impl Iterator<Item = (usize, &'a Note)> {
        let is_told = move |note: &Note| {
            note.made_in
                .is_none_or(|it| self.campaign.may_tell(self.audience, it))
        };
        (1..)
            .zip(&self.case.notes)
            .filter(move |(_, note)| is_told(note))
    }

    /// Returns a person's character sheet, or `None` if they have no sheet yet or a GM has removed
    /// it.
    pub fn sheet(self, who: PersonId) -> Option<&'a Character> {
        self.campaign
            .get(*self.case.progress.sheets.get(&who)?)
            .ok()
    }

    /// Returns the name of a place or a person. The name on a person's sheet takes priority over
    /// the script's, because a GM may have changed it.
    pub fn name(self, lead: Lead) -> Name {
        let on_a_sheet = if let Lead::Question(who) = lead {
            self.sheet(who).map(|it| &it.name)
        } else {
            None
        };
        on_a_sheet
            .or(self.case.script.name(lead))
            .cloned()
            .unwrap_or_default()
    }
}

impl Campaign {
    pub fn case_view<'a>(&'a self, case: &'a Case, audience: Audience) -> CaseView<'a> {
        CaseView {
            campaign: self,
            case,
            audience,
        }
    }

    /// Returns a case as the whole table knows it.
    pub fn public_view(&self, case: CaseId) -> Option<CaseView<'_>> {
        Some(self.case_view(self.cases.get(&case)?, Audience::Everyone))
    }

    /// Returns the open cases, newest first.
    pub fn open_cases(&self) -> impl Iterator<Item = &Case> + Clone {
        self.cases.values().rev().filter(|case| case.is_open())
    }

    pub fn case_of(&self, character: &Character) -> Option<&Case> {
        self.open_cases()
            .find(|case| case.is_assigned_to(character))
    }

    /// Returns whether the bot acts as the case's GM: it enforces the deadline, plays the arrest
    /// and tells the ending. The bot runs the teaching case and every generated one.
    pub fn bot_runs(&self, case: &Case) -> bool {
        case.size().is_some()
            || case.script.teaches
            || (self.rights.is_open_table() && self.rights.left_to_bot.contains(&case.id))
    }

    /// Returns whether the case has lost its GM. Such a case cannot be played until a new GM
    /// arrives or the case is handed to the bot.
    pub fn awaits_a_gm(&self, case: &Case) -> bool {
        self.rights.is_open_table() && !self.bot_runs(case) && !case.told
    }

    /// Returns whether the case's secrets are hidden even from GMs, unless they ask to read them.
    pub fn is_sealed(&self, case: &Case) -> bool {
        self.awaits_a_gm(case)
            || (case.origin != Origin::Typed && self.bot_runs(case) && !case.told)
    }

    /// Returns the open generated case. A campaign has at most one at a time.
    pub fn generated_case(&self) -> Option<&Case> {
        self.open_cases().find(|case| case.size().is_some())
    }

    /// Records that the table has seen or heard of a character. If the character was hidden, they
    /// also become known in each open case that created them.
    pub fn introduce(&mut self, who: CharacterId) {
        let Some(npc) = self
            .characters
            .get(&who)
            .filter(|it| it.presence != Presence::Met)
        else {
            return;
        };
        let was_hidden = npc.presence == Presence::Hidden;
        self.characters
            .get_mut(&who)
            .into_iter()
            .for_each(|it| it.presence = Presence::Met);
        let person = |case: &Case| {
            case.progress
                .sheets
                .iter()
                .find(|it| *it.1 == who)
                .map(|it| *it.0)
                .filter(|it| !case.progress.borrowed.contains(it))
        };
        for case in self
            .cases
            .filter_mut(|case| was_hidden && case.is_open() && person(case).is_some())
        {
            person(case).map(|it| case.progress.add_lead(&case.script, Lead::Question(it)));
        }
    }
}
