//! A case as it is written: its places, its people, its clues and its solution.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Approach, Crime,
    night::{Fact, Night},
};
use crate::{
    ids::{ClueId, PersonId, PlaceId},
    limit::{AtMost, Few},
    rules::detective::{
        Police,
        check::{Difficulty, Outcome},
        clock::Span,
        skill::{Skill, Skills},
    },
    text::{Name, Notes, Phrase, Prose, vocabulary::vocabulary},
};

/// Of places, of people and of clues.
pub const MOST_OF_EACH: usize = 400;
/// How many clues one lie may need together.
pub const MOST_TOGETHER: usize = 6;

type Each<Id, T> = AtMost<BTreeMap<Id, T>, MOST_OF_EACH>;

/// Most fields of most parts are empty, and are not stored.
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
        cold: bool,
        /// From the opening to the deadline.
        days: Option<Span>,
        /// The time that searches and questions may take in all.
        legwork: Option<Span>,
        briefing: Option<Prose>,
        secret: Option<Notes>,
        places: Each<PlaceId, Place>,
        people: Each<PersonId, Person>,
        clues: Each<ClueId, Clue>,
        culprit: Option<PersonId>,
        solution: Option<Prose>,
        solution_secret: Option<Notes>,
        /// A proof takes one clue from each.
        proved_by: Vec<Vec<ClueId>>,
        /// What a generated case's facts are about.
        night: Option<Night>,
    }

    Place {
        name: Name,
        known: bool,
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
        suspect: bool,
        occupation: Option<Phrase>,
        age: Option<Name>,
        gender: Option<Name>,
        address: Option<Phrase>,
        skills: Skills,
        boss: bool,
        police: Option<Police>,
        difficulty: Option<Difficulty>,
        /// The approach that is one Level easier.
        soft_spot: Option<Approach>,
        picture: Option<Phrase>,
        look: Option<Prose>,
        secret: Option<Notes>,
        says: Option<Prose>,
        confesses: Option<Prose>,
        /// Any one of these sets breaks their lie.
        broken_by: Few<Vec<ClueId>, MOST_OF_EACH>,
        /// Their answer to the wrong evidence.
        shrug: Option<Phrase>,
        when_accused: Option<Reaction>,
        /// That, in the case's own words.
        reacts: Option<Phrase>,
    }

    Clue {
        name: Name,
        /// With none, only a GM hands it over.
        source: Option<Source>,
        /// What its person has to be asked about.
        topic: Option<Name>,
        needs: Needs,
        /// Any one of these sets puts it within reach.
        after: Few<AllOf, MOST_OF_EACH>,
        leads_to: Few<Lead, { MOST_OF_EACH * MOST_TOGETHER }>,
        picture: Option<Phrase>,
        text: Option<Prose>,
        secret: Option<Notes>,
        facts: Vec<Fact>,
        /// Its facts are what it means once the twist is known, and not what it seems to say.
        twisted: bool,
        /// A GM added it, so no seal hides it from them.
        own: bool,
    }
}

/// Clues that count only once all of them have been found.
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
pub enum Source {
    At(PlaceId),
    From(PersonId),
    ConfessedBy(PersonId),
}

/// A place or a person, as what can be done about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    Search(PlaceId),
    Question(PersonId),
}

vocabulary! {
    /// The roll that finds a clue.
    pub enum Needs {
        Nothing = "always",
        Success = "success",
        TotalSuccess = "total success",
    }
}

vocabulary! {
    /// What the culprit does when accused.
    pub enum Reaction {
        GivesUp = "gives up",
        Runs = "runs",
        Fights = "fights",
        TakesHostage = "takes a hostage",
    }
}

impl Needs {
    pub fn is_met_by(self, outcome: Outcome) -> bool {
        match self {
            Self::Nothing => true,
            Self::Success => outcome.passes(),
            Self::TotalSuccess => outcome == Outcome::TotalSuccess,
        }
    }
}

impl Clue {
    /// Nothing, for what comes only with evidence or from a GM.
    pub fn lead(&self) -> Option<Lead> {
        match self.source? {
            Source::At(place) => Some(Lead::Search(place)),
            Source::From(who) => Some(Lead::Question(who)),
            Source::ConfessedBy(_) => None,
        }
    }
}

impl Person {
    /// A name on the board, which needs no sheet.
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

impl<Id: Ord + Copy + From<u64> + Into<u64>, T> Each<Id, T> {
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

    /// Every place, and then everyone.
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

    /// With every mention of it.
    pub fn remove_clue(&mut self, clue: ClueId) {
        self.clues.remove(&clue);
        for waiting in self.clues.values_mut() {
            waiting
                .after
                .iter_mut()
                .for_each(|set| set.0.retain(|&other| other != clue));
            waiting.after.retain(|set| !set.0.is_empty());
        }
        self.people
            .values_mut()
            .for_each(|it| it.broken_by.retain(|set| !set.contains(&clue)));
        self.proved_by
            .iter_mut()
            .for_each(|routes| routes.retain(|&other| other != clue));
        self.proved_by.retain(|routes| !routes.is_empty());
    }

    /// Its clues stay, for a GM to hand over.
    pub fn remove_lead(&mut self, lead: Lead) {
        match lead {
            Lead::Search(place) => drop(self.places.remove(&place)),
            Lead::Question(who) => drop(self.people.remove(&who)),
        }
        self.culprit.take_if(|who| lead == Lead::Question(*who));
        for clue in self.clues.values_mut() {
            clue.leads_to.retain(|&other| other != lead);
            clue.source.take_if(|source| match *source {
                Source::At(place) => lead == Lead::Search(place),
                Source::From(who) | Source::ConfessedBy(who) => lead == Lead::Question(who),
            });
        }
    }
}
