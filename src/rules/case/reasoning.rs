//! This module works out what follows from the facts in a generated case's clues. It never looks at
//! the solution.
//!
//! [`Deductions`] takes only simple steps that a person can take. A player may be cleverer than
//! that, so evidence and proofs are judged by searching every combination of true and false claims.

use super::{
    Script,
    night::{CrimeNight, Fact, Hour, MOST_HOURS, SuspectSet},
};
use crate::{
    budget,
    ids::{ClueId, PersonId},
};

/// The search gives up after this many tries, so that an edited case cannot stall the bot. A case
/// as generated needs only a few dozen.
const MOST_TRIES: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Because {
    /// The clue shows the conclusion directly.
    Shown(ClueId),
    /// The clue counts a group, and enough is known of its other members to decide the rest.
    Counted(ClueId),
    /// In the clue one suspect vouches for another, so either both were there or the speaker lied.
    Vouched(ClueId),
    /// The suspect's one lie was about this hour, so their other claims are true.
    LiedAbout(Hour),
}

/// An inference concludes that what some suspects claim for one hour is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inference {
    pub who: SuspectSet,
    pub hour: Hour,
    pub is_true: bool,
    pub because: Because,
}

/// This holds all that has been deduced from some facts, and the steps that led there.
#[derive(Clone, Default)]
pub struct Deductions {
    /// For each hour, these suspects are known to have been where they claim.
    pub there: [SuspectSet; MOST_HOURS],
    /// For each hour, these suspects are known to have lied.
    pub away: [SuspectSet; MOST_HOURS],
    /// For each hour, these suspects lied but are known not to have been at the scene.
    elsewhere: [SuspectSet; MOST_HOURS],
    /// This is the hour of the crime, if it is known.
    pub crime_hour: Option<Hour>,
    ruled_out: SuspectSet,
    pub steps: Vec<Inference>,
    /// This is true if the facts contradict each other, or clear every suspect.
    is_impossible: bool,
}

impl Deductions {
    pub fn of(night: &CrimeNight, facts: &[(ClueId, Fact)]) -> Self {
        Self::default().worked_out(night, facts)
    }

    fn note(&mut self, who: SuspectSet, hour: Hour, is_true: bool, because: Because) {
        let known = if is_true {
            &mut self.there[hour.index()]
        } else {
            &mut self.away[hour.index()]
        };
        let who = who - *known;
        if !who.is_empty() {
            *known = *known | who;
            self.steps.push(Inference {
                who,
                hour,
                is_true,
                because,
            });
        }
    }

    /// Applies the facts repeatedly, until nothing new follows or a contradiction appears.
    fn worked_out(mut self, night: &CrimeNight, facts: &[(ClueId, Fact)]) -> Self {
        loop {
            let before = self.steps.len();
            facts.iter().for_each(|&(clue, fact)| self.read(clue, fact));
            for lie in night.all_hours() {
                for hour in night.all_hours().filter(|&hour| hour != lie) {
                    self.note(self.away[lie.index()], hour, true, Because::LiedAbout(lie));
                }
            }
            self.is_impossible |= self
                .there
                .iter()
                .zip(self.away)
                .any(|(&there, away)| !(there & away).is_empty());
            if self.is_impossible || self.steps.len() == before || !budget::spend(4 * facts.len()) {
                self.is_impossible |= self.uncleared(night).is_empty();
                return self;
            }
        }
    }

    fn read(&mut self, clue: ClueId, fact: Fact) {
        match fact {
            Fact::Present {
                among,
                hour,
                least,
                most,
            } => {
                let there = among & self.there[hour.index()];
                let may_be = among - self.away[hour.index()];
                self.is_impossible |= there.count() > most || may_be.count() < least;
                let because = if most == 0 || least == among.count() {
                    Because::Shown(clue)
                } else {
                    Because::Counted(clue)
                };
                if there.count() == most {
                    self.note(among - there, hour, false, because);
                } else if may_be.count() == least {
                    self.note(may_be, hour, true, because);
                }
            }
            Fact::Vouches { by, who, hour } => {
                if (by - self.there[hour.index()]).is_empty() {
                    self.note(who, hour, true, Because::Vouched(clue));
                } else if (who - self.away[hour.index()]).is_empty() {
                    self.note(by, hour, false, Because::Vouched(clue));
                }
            }
            Fact::Elsewhere { who, hour } => {
                self.elsewhere[hour.index()] = self.elsewhere[hour.index()] | who;
                self.note(who, hour, false, Because::Shown(clue));
            }
            Fact::DoneAt(hour) => self.crime_hour = Some(hour),
            Fact::RulesOut(who) => self.ruled_out = self.ruled_out | who,
            Fact::Statements | Fact::Twist => {}
        }
    }

    /// Returns the hours at which the crime could have been committed.
    fn hours(&self, night: &CrimeNight) -> impl Iterator<Item = Hour> + use<> {
        let done_at = self.crime_hour;
        night
            .all_hours()
            .filter(move |&hour| done_at.is_none_or(|it| it == hour))
    }

    fn without_alibi(&self, night: &CrimeNight, hour: Hour) -> SuspectSet {
        night.suspects() - self.ruled_out - self.there[hour.index()] - self.elsewhere[hour.index()]
    }

    /// Returns the suspects who could still be the culprit.
    pub fn uncleared(&self, night: &CrimeNight) -> SuspectSet {
        self.hours(night).fold(SuspectSet::default(), |left, hour| {
            left | self.without_alibi(night, hour)
        })
    }

    /// Counts the inferences about the hour of the crime that took more than reading one clue.
    pub fn depth(&self) -> usize {
        let is_deduced = |step: &&Inference| {
            Some(step.hour) == self.crime_hour && !matches!(step.because, Because::Shown(_))
        };
        self.steps.iter().filter(is_deduced).count()
    }

    /// Returns a copy with one extra assumption, for the search. Its recorded reason is a
    /// placeholder.
    fn supposing(&self, who: SuspectSet, hour: Hour, is_true: bool) -> Self {
        let mut supposed = Self {
            steps: Vec::new(),
            ..*self
        };
        supposed.note(who, hour, is_true, Because::LiedAbout(hour));
        supposed
    }

    /// Returns whether the undecided claims can be made true or false in a way that fits the facts.
    /// A search that runs out of tries or work budget assumes that they can.
    fn can_be_true(self, night: &CrimeNight, facts: &[(ClueId, Fact)], tries: &mut u32) -> bool {
        let notes = self.worked_out(night, facts);
        let unsettled = |&(_, fact): &(ClueId, Fact)| {
            let (among, hour) = match fact {
                Fact::Present { among, hour, .. } => (among, hour),
                Fact::Vouches { by, who, hour } => (by | who, hour),
                _ => return None,
            };
            Some((
                SuspectSet::one(
                    (among - notes.there[hour.index()] - notes.away[hour.index()])
                        .iter()
                        .next()?,
                ),
                hour,
            ))
        };
        *tries += 1;
        !notes.is_impossible
            && facts
                .iter()
                .find_map(unsettled)
                .filter(|_| *tries < MOST_TRIES && budget::spend(4 * facts.len()))
                .is_none_or(|(who, hour)| {
                    [true, false].into_iter().any(|is_true| {
                        notes
                            .supposing(who, hour, is_true)
                            .can_be_true(night, facts, tries)
                    })
                })
    }
}

/// Returns whether the facts prove that at least one claim of `who` is false.
pub fn refutes(script: &Script, facts: &[(ClueId, Fact)], who: PersonId) -> bool {
    script
        .night
        .as_ref()
        .filter(|night| night.suspects().has(who))
        .is_some_and(|night| {
            !Deductions {
                there: [SuspectSet::one(who); MOST_HOURS],
                ..Deductions::default()
            }
            .can_be_true(night, facts, &mut 0)
        })
}

/// Returns the suspects who could be guilty in some version of events that fits the facts.
pub fn suspects_left(script: &Script, facts: &[(ClueId, Fact)]) -> Vec<PersonId> {
    let Some(night) = &script.night else {
        return Vec::new();
    };
    let notes = Deductions::of(night, facts);
    let could_have = |&who: &PersonId| {
        let mut hours = notes
            .hours(night)
            .filter(|&hour| notes.without_alibi(night, hour).has(who));
        hours.any(|hour| {
            notes
                .supposing(SuspectSet::one(who), hour, false)
                .can_be_true(night, facts, &mut 0)
        })
    };
    night.suspects().iter().filter(could_have).collect()
}

/// Drops each clue that the others can do without, starting from the last. The result has no spare
/// clue, but is not always the smallest set possible.
pub fn minimal_set(mut clues: Vec<ClueId>, are_enough: impl Fn(&[ClueId]) -> bool) -> Vec<ClueId> {
    for at in (0..clues.len()).rev().take_while(|_| budget::spend(1)) {
        let clue = clues.remove(at);
        if !are_enough(&clues) {
            clues.insert(at, clue);
        }
    }
    clues
}
