//! This module defines a case as it is written: its places, people, clues and solution.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Approach, Crime,
    night::{CrimeNight, Fact},
};
use crate::{
    ids::{ClueId, PersonId, PlaceId},
    limit::{AtMost, Few},
    rules::{
        case::{Fate, ProofStep},
        detective::{
            PoliceAttitude,
            check::{Difficulty, Outcome},
            clock::Span,
            skill::{Skill, Skills},
        },
    },
    text::{Name, Notes, Phrase, Prose, vocabulary::vocabulary},
};

/// A case can have this many places, this many people and this many clues.
pub const MOST_OF_EACH: usize = 400;
/// A set of clues that must be found or shown together can have at most this many members.
pub const MOST_TOGETHER: usize = 6;

type PartMap<Id, T> = AtMost<BTreeMap<Id, T>, MOST_OF_EACH>;

/// Declares structs whose fields are stored only when they differ from the default, because most
/// fields of a case are empty.
macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident { $($(#[$help:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$help])* #[serde(skip_serializing_if = "crate::limit::is_default")] pub $field: $type,)*
        }
    )*};
}
pub(super) use parts;

parts! {
    Script {
        title: Name,
        crime: Option<Crime>,
        /// Rolls are harder in a cold case.
        cold: bool,
        /// The deadline falls this long after the case opens.
        days: Option<Span>,
        /// Searches and questions may take this much time in total. `None` sets no limit.
        legwork: Option<Span>,
        briefing: Option<Prose>,
        secret: Option<Notes>,
        places: PartMap<PlaceId, Place>,
        people: PartMap<PersonId, Person>,
        clues: PartMap<ClueId, Clue>,
        culprit: Option<PersonId>,
        solution: Option<Prose>,
        solution_secret: Option<Notes>,
        proved_by: Vec<ProofStep>,
        /// The culprit says this once caught.
        last_words: Option<Prose>,
        /// These are the endings that the case writes for what the detectives do with the culprit.
        endings: BTreeMap<Fate, Prose>,
        /// This lists what a table may not want in its game, with commas between the topics.
        hard_topics: Option<Phrase>,
        /// Each card of a teaching case explains the next move.
        teaches: bool,
        /// Only a generated case has a night. The `facts` of its clues refer to that night.
        night: Option<CrimeNight>,
    }

    Place {
        name: Name,
        known: bool,
        /// Moves here wait for a GM, until the table has all the clues in a set of `opened_by`.
        locked: bool,
        opened_by: Few<Vec<ClueId>, MOST_OF_EACH>,
        address: Option<Phrase>,
        skill: Option<Skill>,
        difficulty: Option<Difficulty>,
        picture: Option<Phrase>,
        look: Option<Prose>,
        secret: Option<Notes>,
    }

    Person {
        name: Name,
        known: bool,
        /// Moves here wait for a GM, until the table has all the clues in a set of `opened_by`.
        locked: bool,
        opened_by: Few<Vec<ClueId>, MOST_OF_EACH>,
        suspect: bool,
        occupation: Option<Phrase>,
        age: Option<Name>,
        gender: Option<Name>,
        address: Option<Phrase>,
        skills: Skills,
        boss: bool,
        police: Option<PoliceAttitude>,
        difficulty: Option<Difficulty>,
        /// Questioning the person with this approach is one Level easier.
        soft_spot: Option<Approach>,
        picture: Option<Phrase>,
        look: Option<Prose>,
        secret: Option<Notes>,
        says: Option<Prose>,
        confesses: Option<Prose>,
        /// Showing all the clues in any one of these sets breaks the person's lie.
        broken_by: Few<Vec<ClueId>, MOST_OF_EACH>,
        /// The person gives this answer when shown the wrong evidence.
        shrug: Option<Phrase>,
        when_accused: Option<Reaction>,
        /// This text narrates the reaction in `when_accused`.
        reacts: Option<Phrase>,
    }

    Clue {
        name: Name,
        /// A clue with no source can only be handed over by a GM.
        source: Option<ClueOrigin>,
        /// The person who has the clue reveals it only when asked about this topic.
        topic: Option<Name>,
        needs: RequiredRoll,
        /// The clue can be found only after all the clues in one of these sets. An empty list sets
        /// no condition.
        after: Few<AllOf, MOST_OF_EACH>,
        leads_to: Few<Lead, { MOST_OF_EACH * MOST_TOGETHER }>,
        picture: Option<Phrase>,
        text: Option<Prose>,
        secret: Option<Notes>,
        /// These facts state what a generated clue shows, in a form that the bot can reason from.
        facts: Vec<Fact>,
        /// The case's twist makes this clue misleading. `facts` holds its real meaning, and is
        /// ignored until the twist has been found.
        twisted: bool,
        /// A GM added this clue, so GMs can read it even in a sealed case.
        own: bool,
    }
}

/// This condition is met once all of these clues have been found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredSet", into = "StoredSet")]
pub struct AllOf(pub Vec<ClueId>);

/// A set of one clue is stored as that clue's id.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredSet {
    One(ClueId),
    Several(Vec<ClueId>),
}

impl From<StoredSet> for AllOf {
    fn from(stored: StoredSet) -> Self {
        match stored {
            StoredSet::One(clue) => Self(vec![clue]),
            StoredSet::Several(clues) => Self(clues),
        }
    }
}

impl From<AllOf> for StoredSet {
    fn from(AllOf(clues): AllOf) -> Self {
        if let [clue] = clues[..] {
            Self::One(clue)
        } else {
            Self::Several(clues)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClueOrigin {
    At(PlaceId),
    From(PersonId),
    ConfessedBy(PersonId),
}

/// A lead is a place that can be searched or a person who can be questioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    Search(PlaceId),
    Question(PersonId),
}

vocabulary! {
    /// This is the least that a detective must roll to find a clue.
    pub enum RequiredRoll {
        Nothing = "always",
        Success = "success",
        TotalSuccess = "total success",
    }
}

vocabulary! {
    /// A reaction is what the culprit does when accused.
    pub enum Reaction {
        GivesUp = "gives up",
        Runs = "runs",
        Fights = "fights",
        TakesHostage = "takes a hostage",
    }
}

impl RequiredRoll {
    pub fn is_met_by(self, outcome: Outcome) -> bool {
        match self {
            Self::Nothing => true,
            Self::Success => outcome.passes(),
            Self::TotalSuccess => outcome == Outcome::TotalSuccess,
        }
    }
}

impl Clue {
    /// Returns the lead that yields this clue, or `None` if it comes from a confession or a GM.
    pub fn lead(&self) -> Option<Lead> {
        match self.source? {
            ClueOrigin::At(place) => Some(Lead::Search(place)),
            ClueOrigin::From(who) => Some(Lead::Question(who)),
            ClueOrigin::ConfessedBy(_) => None,
        }
    }
}

impl Person {
    /// Returns whether the person has no details beyond a name, and so needs no character sheet.
    pub fn is_only_a_name(&self) -> bool {
        let Self {
            name,
            known,
            suspect,
            broken_by,
            ..
        } = self.clone();
        *self
            == Self {
                name,
                known,
                suspect,
                broken_by,
                ..Self::default()
            }
    }
}

impl<Id: Ord + Copy + From<u64> + Into<u64>, T> PartMap<Id, T> {
    /// Inserts `part` under the id after the highest in use, and returns that id.
    pub fn add(&mut self, part: T) -> Id {
        let id = self
            .keys()
            .next_back()
            .map_or(0, |&last| last.into().saturating_add(1))
            .into();
        self.insert(id, part);
        id
    }
}

impl Script {
    pub fn name(&self, lead: Lead) -> Option<&Name> {
        match lead {
            Lead::Search(place) => self.places.get(&place).map(|it| &it.name),
            Lead::Question(who) => self.people.get(&who).map(|it| &it.name),
        }
    }

    pub fn clue_name(&self, clue: ClueId) -> Option<&Name> {
        self.clues.get(&clue).map(|it| &it.name)
    }

    pub fn clue_names<'a>(&'a self, clues: &'a [ClueId]) -> impl Iterator<Item = &'a Name> {
        clues.iter().filter_map(|&it| self.clue_name(it))
    }

    /// Returns every place and then every person, whether or not the detectives know of them.
    pub fn leads(&self) -> impl Iterator<Item = Lead> {
        self.places
            .keys()
            .map(|&it| Lead::Search(it))
            .chain(self.people.keys().map(|&it| Lead::Question(it)))
    }

    pub fn is_known_at_first(&self, lead: Lead) -> bool {
        match lead {
            Lead::Search(place) => self.places.get(&place).is_some_and(|it| it.known),
            Lead::Question(who) => self.people.get(&who).is_some_and(|it| it.known),
        }
    }

    /// Returns the sets of clues that open a locked place or person, or `None` if it has no lock.
    pub fn keys_to(&self, lead: Lead) -> Option<&[Vec<ClueId>]> {
        let (locked, keys) = match lead {
            Lead::Search(place) => self
                .places
                .get(&place)
                .map(|it| (it.locked, &it.opened_by))?,
            Lead::Question(who) => self.people.get(&who).map(|it| (it.locked, &it.opened_by))?,
        };
        locked.then_some(keys)
    }

    /// Removes a clue and every reference to it in the script.
    pub fn remove_clue(&mut self, clue: ClueId) {
        self.clues.remove(&clue);
        for waiting in self.clues.values_mut() {
            waiting
                .after
                .iter_mut()
                .for_each(|set| set.0.retain(|&other| other != clue));
            waiting.after.retain(|set| !set.0.is_empty());
        }
        let of_people = self
            .people
            .values_mut()
            .flat_map(|it| [&mut it.broken_by, &mut it.opened_by]);
        for sets in of_people.chain(self.places.values_mut().map(|it| &mut it.opened_by)) {
            sets.retain(|set| !set.contains(&clue));
        }
        self.proved_by
            .iter_mut()
            .for_each(|step| step.clues.retain(|&other| other != clue));
        self.proved_by.retain(|step| !step.clues.is_empty());
    }

    /// Removes a place or a person. Its clues stay with no source, so that a GM can hand them over.
    pub fn remove_lead(&mut self, lead: Lead) {
        match lead {
            Lead::Search(place) => drop(self.places.remove(&place)),
            Lead::Question(who) => drop(self.people.remove(&who)),
        }
        self.culprit.take_if(|who| lead == Lead::Question(*who));
        for clue in self.clues.values_mut() {
            clue.leads_to.retain(|&other| other != lead);
            clue.source.take_if(|source| match *source {
                ClueOrigin::At(place) => lead == Lead::Search(place),
                ClueOrigin::From(who) | ClueOrigin::ConfessedBy(who) => lead == Lead::Question(who),
            });
        }
    }
}
