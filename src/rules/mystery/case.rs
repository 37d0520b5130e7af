//! A finished case, as it is stored. Whatever would spoil it is private to this module.

use serde::{Deserialize, Serialize};

use super::{Approach, Crime, Reaction, Size};
use crate::{
    rules::detective::{
        clock::Span,
        skill::{Skill, Skills},
    },
    text::{Line, Name, Prose},
};

macro_rules! indexes {
    ($($name:ident),*) => {$(
        /// A position in one case. It follows the order of making, so it is never shown.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub(super) usize);
    )*};
}

indexes!(PlaceId, PersonId, ClueId);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mystery {
    pub kind: Crime,
    pub size: Size,
    pub cold: bool,
    pub title: Name,
    pub opening: Prose,
    /// From the opening to the deadline, on the game's clock.
    pub time_allowed: Span,
    pub(super) places: Vec<Location>,
    /// The suspects come first.
    pub(super) people: Vec<Person>,
    pub(super) clues: Vec<Clue>,
    /// What the suspects' files say, and so cannot be lost.
    pub(super) given: Vec<Fact>,
    pub(super) solution: Solution,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub name: Name,
    pub address: Name,
    pub(super) skill: Skill,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: Name,
    pub age: u8,
    pub occupation: Name,
    pub look: Line,
    pub address: Name,
    /// What the police already have on them. It can matter, so show it wherever a suspect is introduced.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<Line>,
    pub(super) numbers: Numbers,
    /// Only suspects lie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) lie: Option<Lie>,
}

impl Person {
    /// For making an NPC of them. Like any NPC's numbers these are for GMs, but they say nothing of guilt.
    pub fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    pub fn is_suspect(&self) -> bool {
        self.lie.is_some()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    pub tell: Line,
    pub skills: Skills,
    pub likes_police: bool,
    /// The approach that is one Level easier. Their look hints at it.
    pub soft_spot: Approach,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lie {
    /// The statement that it is part of.
    pub told: ClueId,
    /// The answer to the wrong evidence.
    pub shrug: Line,
    /// The answer to a clue that sinks their alibi but leaves their secret alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rattled: Option<(Vec<ClueId>, Line)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Clue {
    pub name: Name,
    pub text: Prose,
    pub source: Source,
    /// Any one of these puts it within reach. With none, it is within reach from the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<ClueId>,
    /// Told when it comes within reach.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tip: Option<Line>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Source {
    Search(PlaceId),
    Talk(PersonId),
    /// Comes with their statement, on a roll that passes. No case needs one.
    Tell(PersonId),
    /// Comes of showing them one of the clues that it is `after`.
    Confession(PersonId),
}

/// One of the things to be worked out about the culprit: the hour, the coat, which hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct ThreadId(pub usize);

/// One of a thread's possible answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Trait(pub ThreadId, pub usize);

/// What a clue's prose establishes. No fact speaks of both a suspect and the culprit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Fact {
    Has(PersonId, Trait),
    CulpritLacks(Trait),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Solution {
    pub culprit: PersonId,
    pub reaction: Reaction,
    pub when_accused: Line,
    pub story: Prose,
    /// One for each thread, in their order.
    pub conclusions: Vec<Line>,
    pub innocents: Vec<Line>,
}

impl Mystery {
    /// Everyone who can be accused. They are known from the start.
    pub fn suspects(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        self.all_people().filter(|(_, person)| person.is_suspect())
    }

    pub(super) fn all_people(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        (0..).map(PersonId).zip(&self.people)
    }

    pub(super) fn all_clues(&self) -> impl Iterator<Item = (ClueId, &Clue)> {
        (0..).map(ClueId).zip(&self.clues)
    }

    pub(super) fn lie(&self, person: PersonId) -> Option<&Lie> {
        self.people.get(person.0)?.lie.as_ref()
    }
}

impl Fact {
    pub fn thread(self) -> ThreadId {
        let (Self::Has(_, Trait(thread, _)) | Self::CulpritLacks(Trait(thread, _))) = self;
        thread
    }
}
