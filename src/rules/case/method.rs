//! This module works out what a methodical detective would do next, knowing only what the table
//! knows. Hints come from this method, and a generated case is kept only if the method solves it in
//! time.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{
    Ask, Clue, ClueOrigin, Lead, Progress, RequiredRoll, Script,
    night::{CrimeNight, Hour, SuspectSet},
    reasoning::{self, Deductions},
};
use crate::ids::{ClueId, PersonId};

/// A detective can show a suspect at most this many clues at once in a generated case.
pub const MOST_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Follow(Ask, Aim),
    Confront(PersonId, Vec<ClueId>),
    Accuse,
}

impl Move {
    /// Returns the place to search or the person to question, if the move is one of those.
    pub fn lead(&self) -> Option<Lead> {
        if let Self::Follow(ask, _) = self {
            Some(ask.lead)
        } else {
            None
        }
    }
}

/// An aim is the reason for following a lead, which a hint puts into words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Groundwork,
    Alibi(Hour),
    /// The move looks for a lie about this other hour. Nobody lies about two hours, so such a lie
    /// would confirm the suspect's alibi for the crime.
    OtherLie(Hour),
    /// The move checks the new story that a suspect told after their lie was broken.
    SecondStory,
    /// The move asks whether one of the last two suspects had a key and a grievance.
    Gossip,
}

/// Returns the next move, or `None` if no move is sure to reveal anything.
pub fn next(script: &Script, progress: &Progress) -> Option<Move> {
    match &script.night {
        Some(night) => Method {
            script,
            progress,
            night,
        }
        .next(),
        None => next_in_a_written_case(script, progress),
    }
}

/// Returns whether `ask` would reveal a clue even on a missed roll.
fn is_sure(script: &Script, progress: &Progress, ask: &Ask) -> bool {
    let is_asked = |clue: &Clue| {
        clue.lead() == Some(ask.lead)
            && clue.needs == RequiredRoll::Nothing
            && clue.topic == ask.topic
    };
    progress.knows(script, ask.lead)
        && !progress.is_locked(script, ask.lead)
        && script
            .clues
            .iter()
            .any(|(&id, clue)| is_asked(clue) && progress.is_findable(script, id, clue))
}

fn next_in_a_written_case(script: &Script, progress: &Progress) -> Option<Move> {
    let still_lies = |who| {
        !progress.broken.contains_key(&who)
            && script
                .people
                .get(&who)
                .is_some_and(|it| !it.broken_by.is_empty())
    };
    if !script.proved_by.is_empty()
        && progress.is_proved(script)
        && !script.culprit.is_some_and(still_lies)
    {
        return Some(Move::Accuse);
    }
    let liars = script.people.iter().filter(|&(who, _)| {
        !progress.broken.contains_key(who)
            && progress.knows(script, Lead::Question(*who))
            && !progress.is_locked(script, Lead::Question(*who))
    });
    for (&who, person) in liars {
        if let Some(set) = person
            .broken_by
            .iter()
            .find(|set| set.iter().all(|&it| progress.has(it)))
        {
            let is_unheard =
                person.says.is_some() && !progress.visited.contains(&Lead::Question(who));
            return Some(if is_unheard {
                Move::Follow(Lead::Question(who).into(), Aim::Groundwork)
            } else {
                Move::Confront(who, set.clone())
            });
        }
    }
    let mut asks = progress
        .askable(script)
        .chain(progress.findable(script))
        .filter_map(|(_, clue)| {
            Some(Ask {
                lead: clue.lead()?,
                topic: clue.topic.clone(),
            })
        });
    asks.find(|ask| is_sure(script, progress, ask))
        .map(|ask| Move::Follow(ask, Aim::Groundwork))
}

struct Method<'a> {
    script: &'a Script,
    progress: &'a Progress,
    night: &'a CrimeNight,
}

impl Method<'_> {
    fn first_sure(&self, aim: Aim, asks: impl IntoIterator<Item = Ask>) -> Option<Move> {
        asks.into_iter()
            .find(|ask| is_sure(self.script, self.progress, ask))
            .map(|ask| Move::Follow(ask, aim))
    }

    fn next(&self) -> Option<Move> {
        let Self {
            script,
            progress,
            night,
        } = *self;
        if let groundwork @ Some(_) = self.first_sure(
            Aim::Groundwork,
            night.groundwork.iter().map(|&it| Lead::Search(it).into()),
        ) {
            return groundwork;
        }
        let notes = Deductions::of(night, &progress.facts(script, &progress.found));
        let left = notes.uncleared(night);
        let hour = notes.crime_hour?;
        let gossip = left
            .iter()
            .filter(|_| left.count() <= 2)
            .filter_map(|who| script.clues.get(night.gossip.get(&who)?));
        if let ask @ Some(_) = self.first_sure(
            Aim::Gossip,
            gossip.filter_map(|it| {
                Some(Ask {
                    lead: it.lead()?,
                    topic: it.topic.clone(),
                })
            }),
        ) {
            return ask;
        }
        // A case with no gossip is proved by its alibis alone, and needs no confession.
        if left.count() == 1
            && (night.gossip.is_empty()
                || left.iter().all(|who| progress.broken.contains_key(&who)))
        {
            return Some(Move::Accuse);
        }
        let caught = left & notes.away[hour.index()];
        let unsure = left - notes.away[hour.index()];
        let records = unsure
            .iter()
            .filter_map(|who| Some(Lead::Search(night.claim(who, hour)?).into()));
        let is_with_a_suspect = |&who: &PersonId| {
            night
                .claim(who, hour)
                .is_some_and(|it| !(night.claimants(it, hour) & unsure).is_empty())
        };
        let companions = notes.there[hour.index()].iter().filter(is_with_a_suspect);
        self.ask_keepers(unsure, hour, Aim::Alibi(hour))
            .or_else(|| {
                self.first_sure(
                    Aim::Alibi(hour),
                    companions.map(|who| self.ask_about(who, hour)),
                )
            })
            .or_else(|| self.first_sure(Aim::Alibi(hour), records))
            .or_else(|| caught.iter().find_map(|who| self.confront(who)))
            .or_else(|| {
                let mut others = night.all_hours().filter(|&other| other != hour);
                others.find_map(|other| {
                    self.ask_keepers(
                        unsure - notes.there[other.index()],
                        other,
                        Aim::OtherLie(other),
                    )
                })
            })
    }

    fn ask_about(&self, who: PersonId, hour: Hour) -> Ask {
        Ask {
            lead: Lead::Question(who),
            topic: Some(self.night.name(hour)),
        }
    }

    /// Picks a question about `hour` for someone who works at a venue. The venue that the most
    /// suspects in `about` claim is tried first.
    fn ask_keepers(&self, about: SuspectSet, hour: Hour, aim: Aim) -> Option<Move> {
        let crowd = |place| (self.night.claimants(place, hour) & about).count();
        let mut keepers = Vec::from_iter(
            self.night
                .keepers
                .iter()
                .filter(|&(&place, _)| crowd(place) > 0),
        );
        keepers.sort_by_key(|&(&place, _)| Reverse(crowd(place)));
        self.first_sure(
            aim,
            keepers.into_iter().filter_map(|(&place, &who)| {
                Some(self.ask_about(who, self.night.shown_hour(place, hour)?))
            }),
        )
    }

    /// Breaks a lie about the hour of the crime, and then checks the story that takes its place.
    fn confront(&self, who: PersonId) -> Option<Move> {
        let Self {
            script, progress, ..
        } = *self;
        if progress.broken.contains_key(&who) {
            let confessed = script
                .clues
                .values()
                .filter(|it| it.source == Some(ClueOrigin::ConfessedBy(who)));
            return self.first_sure(
                Aim::SecondStory,
                confessed
                    .flat_map(|it| &it.leads_to)
                    .map(|&lead| lead.into()),
            );
        }
        let shown = reasoning::minimal_set(progress.found.clone(), |clues| {
            reasoning::refutes(script, &progress.facts(script, clues), who)
        });
        (shown.len() <= MOST_SHOWN).then_some(Move::Confront(who, shown))
    }
}
