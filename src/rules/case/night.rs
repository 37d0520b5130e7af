//! This module models the night of a generated crime: where each suspect claims to have been, and
//! what a clue can show about those claims.
//!
//! Players are told three rules: records are true, nobody lies about more than one hour, and a liar
//! was at none of the claimed places. Each claim is therefore simply true or false.

use std::{
    collections::BTreeMap,
    ops::{BitAnd, BitOr, Sub},
};

use serde::{Deserialize, Serialize};

use super::{Progress, Script};
use crate::{
    ids::{ClueId, PersonId, PlaceId},
    limit::Few,
    text::{Name, vocabulary::vocabulary},
};

pub const MOST_HOURS: usize = 4;
pub const MOST_SUSPECTS: usize = 8;

/// This is a bit set indexed by `PersonId`. The suspects have the lowest ids in a generated case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SuspectSet(u8);

/// An hour is a position in the night, where 0 is the first hour and not midnight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Hour(pub u8);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CrimeNight {
    /// These are the hours' names, such as `nine o'clock`. They also serve as topics for questions.
    pub hours: Few<Name, MOST_HOURS>,
    /// `claims[suspect][hour]` is the place where that suspect claims to have been.
    pub claims: Few<Few<PlaceId, MOST_HOURS>, MOST_SUSPECTS>,
    /// This maps each place that suspects can claim to its keeper, the witness who works there.
    pub keepers: BTreeMap<PlaceId, PersonId>,
    /// The method searches these places before it checks any alibi.
    pub groundwork: Vec<PlaceId>,
    /// The clock at this place is an hour fast.
    pub fast: Option<PlaceId>,
    /// This maps each suspect to a clue in which another suspect talks about them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub gossip: BTreeMap<PersonId, ClueId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// Between `least` and `most` of the suspects in `among` were where they claim.
    Present {
        among: SuspectSet,
        hour: Hour,
        least: u8,
        most: u8,
    },
    /// If `by` was where they claim, then so was `who`.
    Vouches {
        by: SuspectSet,
        who: SuspectSet,
        hour: Hour,
    },
    /// These suspects were neither where they claim nor at the scene of the crime.
    Elsewhere { who: SuspectSet, hour: Hour },
    /// The crime was committed at this hour.
    DoneAt(Hour),
    /// These suspects cannot be guilty, for example because they lack the means or a motive.
    RulesOut(SuspectSet),
    /// The clue lists every suspect's claims.
    Statements,
    /// The clue reveals the twist, so that clues marked `twisted` can be understood.
    Twist,
}

impl SuspectSet {
    pub fn one(who: PersonId) -> Self {
        Self(
            u32::try_from(who.0)
                .ok()
                .and_then(|at| 1u8.checked_shl(at))
                .unwrap_or(0),
        )
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, who: PersonId) -> bool {
        !(self & Self::one(who)).is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = PersonId> + Clone {
        (0..MOST_SUSPECTS as u64)
            .map(PersonId)
            .filter(move |&who| self.has(who))
    }
}

impl FromIterator<PersonId> for SuspectSet {
    fn from_iter<I: IntoIterator<Item = PersonId>>(people: I) -> Self {
        people
            .into_iter()
            .map(Self::one)
            .fold(Self::default(), BitOr::bitor)
    }
}

impl BitOr for SuspectSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SuspectSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for SuspectSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Hour {
    /// Returns an array index that is always below [`MOST_HOURS`], even for a corrupt stored hour.
    pub fn index(self) -> usize {
        usize::from(self.0) % MOST_HOURS
    }
}

impl Fact {
    pub fn exactly(count: u8, among: SuspectSet, hour: Hour) -> Self {
        Self::Present {
            among,
            hour,
            least: count,
            most: count,
        }
    }
}

impl CrimeNight {
    pub fn suspects(&self) -> SuspectSet {
        (0..self.claims.len() as u64).map(PersonId).collect()
    }

    pub fn all_hours(&self) -> impl Iterator<Item = Hour> + Clone + use<> {
        (0..self.hours.len().min(MOST_HOURS) as u8).map(Hour)
    }

    pub fn name(&self, hour: Hour) -> Name {
        self.hours
            .get(usize::from(hour.0))
            .cloned()
            .unwrap_or_default()
    }

    pub fn claim(&self, who: PersonId, hour: Hour) -> Option<PlaceId> {
        self.claims
            .get(usize::try_from(who.0).ok()?)?
            .get(hour.index())
            .copied()
    }

    pub fn claimants(&self, place: PlaceId, hour: Hour) -> SuspectSet {
        self.suspects()
            .iter()
            .filter(|&who| self.claim(who, hour) == Some(place))
            .collect()
    }

    /// Returns what the clock at `place` showed at `hour`, or `None` if that is after the last
    /// hour.
    pub fn shown_hour(&self, place: PlaceId, hour: Hour) -> Option<Hour> {
        Some(Hour(
            hour.0.saturating_add(u8::from(self.fast == Some(place))),
        ))
        .filter(|it| usize::from(it.0) < self.hours.len())
    }
}

impl Progress {
    pub fn has_fact(&self, script: &Script, fact: Fact) -> bool {
        self.found
            .iter()
            .filter_map(|id| script.clues.get(id))
            .any(|clue| clue.facts.contains(&fact))
    }

    /// Returns false if any of the clues depends on a twist that the table has not found.
    pub(super) fn can_interpret(&self, script: &Script, clues: &[ClueId]) -> bool {
        clues
            .iter()
            .filter_map(|id| script.clues.get(id))
            .all(|it| !it.twisted)
            || self.has_fact(script, Fact::Twist)
    }

    /// Returns the facts in these clues, leaving out any that depend on a twist not yet found.
    pub fn facts(&self, script: &Script, clues: &[ClueId]) -> Vec<(ClueId, Fact)> {
        let knows_twist = self.has_fact(script, Fact::Twist);
        let read = clues
            .iter()
            .filter_map(|id| script.clues.get_key_value(id))
            .filter(|(_, it)| knows_twist || !it.twisted);
        read.flat_map(|(&id, clue)| clue.facts.iter().map(move |&fact| (id, fact)))
            .collect()
    }
}

vocabulary! {
    /// This is what the players make of a claim. The bot keeps their mark, and never checks it.
    pub enum Belief {
        True = "true",
        False = "false",
        Doubtful = "doubtful",
        Unmarked = "unmarked",
    }
}
