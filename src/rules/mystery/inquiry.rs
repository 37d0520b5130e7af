//! How far the players have got, and the moves that take them further.

use serde::{Deserialize, Serialize};

use super::{
    Approach, Check, Effort, Evidence, Lead, Reaction, Size, Standing,
    case::{Clue, ClueId, Fact, Mystery, PersonId, PlaceId, Source},
    effort::{RIGHT_EVIDENCE, WRONG_EVIDENCE},
    solver::{Clues, Solver},
};
use crate::{
    rules::detective::{check::Difficulty, clock::Span},
    text::Line,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inquiry {
    found: Vec<ClueId>,
    closed: bool,
}

/// A refusal changes nothing and costs no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    Closed,
    /// What is hidden and what does not exist get this same answer.
    Unknown,
    /// Nothing more there, for now.
    Exhausted,
    NotASuspect,
    /// They have told no lie yet.
    Unheard,
    AlreadyBroken,
}

/// What came of a move.
#[derive(Debug, Default, PartialEq)]
pub struct Finding<'a> {
    pub clues: Vec<Evidence<'a>>,
    /// A line for each new lead, to follow the clues.
    pub tips: Vec<&'a Line>,
    /// The leads that were not open before.
    pub opened: Vec<Lead>,
    /// There is more at the same place, or from the same person.
    pub more: bool,
    pub time: Span,
    /// The change in Point of View of whoever was spoken to.
    pub goodwill: i32,
}

/// How a suspect takes a piece of evidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response<'a> {
    /// The right evidence. The confession is in the finding.
    Breaks,
    /// Right too: it sinks their alibi, though they give up nothing.
    Rattled(&'a Line),
    /// The wrong evidence.
    Shrugs(&'a Line),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guilt<'a> {
    Innocent,
    Guilty {
        reaction: Reaction,
        line: &'a Line,
        /// What was found clears everyone else, and any clue that was named bears on the culprit.
        proved: bool,
    },
}

impl Inquiry {
    pub fn search_check(&self, mystery: &Mystery, place: PlaceId) -> Result<Check, Refused> {
        self.may_follow(mystery, Lead::Search(place))?;
        let skill = mystery.places.get(place.0).ok_or(Refused::Unknown)?.skill;
        Ok(Check { skill, difficulty: difficulty(mystery, false) })
    }

    pub fn search<'a>(
        &mut self,
        mystery: &'a Mystery,
        place: PlaceId,
        effort: Effort,
    ) -> Result<Finding<'a>, Refused> {
        let finding = self.follow(mystery, Lead::Search(place), effort)?;
        Ok(Finding { time: effort.searching(), ..finding })
    }

    pub fn question_check(
        &self,
        mystery: &Mystery,
        who: PersonId,
        approach: Approach,
    ) -> Result<Check, Refused> {
        self.may_follow(mystery, Lead::Question(who))?;
        let soft_spot = mystery.people.get(who.0).ok_or(Refused::Unknown)?.numbers.soft_spot;
        Ok(Check { skill: approach.skill(), difficulty: difficulty(mystery, approach == soft_spot) })
    }

    pub fn question<'a>(
        &mut self,
        mystery: &'a Mystery,
        who: PersonId,
        approach: Approach,
        effort: Effort,
    ) -> Result<Finding<'a>, Refused> {
        let finding = self.follow(mystery, Lead::Question(who), effort)?;
        Ok(Finding { time: effort.questioning(approach), goodwill: effort.goodwill(approach), ..finding })
    }

    /// Evidence takes no roll.
    pub fn confront<'a>(
        &mut self,
        mystery: &'a Mystery,
        clue: ClueId,
        who: PersonId,
    ) -> Result<(Response<'a>, Finding<'a>), Refused> {
        self.may_charge(mystery, who, Some(clue))?;
        let lie = mystery.lie(who).ok_or(Refused::NotASuspect)?;
        let quick = Finding { time: RIGHT_EVIDENCE, ..Finding::default() };
        if let Some((_, line)) = lie.rattled.as_ref().filter(|(by, _)| by.contains(&clue)) {
            return Ok((Response::Rattled(line), quick));
        }
        match self.standing(mystery, who) {
            Standing::Unheard => return Err(Refused::Unheard),
            Standing::Broken => return Err(Refused::AlreadyBroken),
            Standing::Heard | Standing::Witness => {}
        }
        let breaks = |it: &Clue| it.source == Source::Confession(who) && it.after.contains(&clue);
        Ok(match mystery.all_clues().find(|(_, it)| breaks(it)) {
            Some(confession) => {
                (Response::Breaks, Finding { time: quick.time, ..self.learn(mystery, &[confession]) })
            }
            None => (Response::Shrugs(&lie.shrug), Finding { time: WRONG_EVIDENCE, goodwill: -1, ..quick }),
        })
    }

    /// Whether an accusation would be heard. Ask before the confirmation: it gives nothing away.
    pub fn may_charge(&self, mystery: &Mystery, who: PersonId, clue: Option<ClueId>) -> Result<(), Refused> {
        if self.closed {
            Err(Refused::Closed)
        } else if !self.knows(mystery, Lead::Question(who)) || clue.is_some_and(|clue| !self.has(clue)) {
            Err(Refused::Unknown)
        } else {
            mystery.lie(who).map(|_| ()).ok_or(Refused::NotASuspect)
        }
    }

    /// Closes the case, right or wrong.
    pub fn accuse<'a>(
        &mut self,
        mystery: &'a Mystery,
        who: PersonId,
        clue: Option<ClueId>,
    ) -> Result<Guilt<'a>, Refused> {
        self.may_charge(mystery, who, clue)?;
        self.close();
        let solution = &mystery.solution;
        if who != solution.culprit {
            return Ok(Guilt::Innocent);
        }
        let bears = |fact: &Fact| !matches!(fact, Fact::Has(other, _) if *other != who);
        let to_the_point = |id: ClueId| mystery.clues.get(id.0).is_some_and(|it| it.facts.iter().any(bears));
        let proved =
            Solver::new(mystery).left(Clues::of(self.found())) == [who] && clue.is_none_or(to_the_point);
        Ok(Guilt::Guilty { reaction: solution.reaction, line: &solution.when_accused, proved })
    }

    /// For a deadline that has passed, or a case given up.
    pub fn close(&mut self) {
        self.closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub(super) fn found(&self) -> impl Iterator<Item = ClueId> {
        self.found.iter().copied()
    }

    pub(super) fn has(&self, clue: ClueId) -> bool {
        self.found.contains(&clue)
    }

    pub(super) fn reaches(&self, clue: &Clue) -> bool {
        clue.after.is_empty() || clue.after.iter().any(|&id| self.has(id))
    }

    /// The clues within reach that have not been found.
    pub(super) fn waiting<'a>(&self, mystery: &'a Mystery) -> impl Iterator<Item = (ClueId, &'a Clue)> {
        mystery.all_clues().filter(|&(id, clue)| !self.has(id) && self.reaches(clue))
    }

    fn may_follow(&self, mystery: &Mystery, lead: Lead) -> Result<(), Refused> {
        if self.closed {
            Err(Refused::Closed)
        } else if !self.knows(mystery, lead) {
            Err(Refused::Unknown)
        } else {
            self.leads(mystery).contains(&lead).then_some(()).ok_or(Refused::Exhausted)
        }
    }

    fn follow<'a>(
        &mut self,
        mystery: &'a Mystery,
        lead: Lead,
        effort: Effort,
    ) -> Result<Finding<'a>, Refused> {
        self.may_follow(mystery, lead)?;
        let on_offer = |clue: &Clue| match clue.source {
            Source::Tell(who) => lead == Lead::Question(who) && effort > Effort::Miss,
            _ => clue.lead() == Some(lead),
        };
        let clues: Vec<_> =
            self.waiting(mystery).filter(|(_, it)| on_offer(it)).take(effort.clues()).collect();
        let finding = self.learn(mystery, &clues);
        Ok(Finding { more: self.leads(mystery).contains(&lead), ..finding })
    }

    pub(super) fn learn<'a>(&mut self, mystery: &'a Mystery, clues: &[(ClueId, &'a Clue)]) -> Finding<'a> {
        let before = self.clone();
        self.found.extend(clues.iter().map(|(id, _)| id));
        let was_open = before.leads(mystery);
        // A place that the clues have just named needs no tip.
        let named = |clue: &Clue| match clue.source {
            Source::Search(id) if !before.knows(mystery, Lead::Search(id)) => {
                let place = mystery.places.get(id.0).map(|place| place.name.as_str());
                place.is_some_and(|place| clues.iter().any(|(_, it)| it.text.as_str().contains(place)))
            }
            _ => false,
        };
        let newly = self.waiting(mystery).filter(|(_, clue)| !before.reaches(clue) && !named(clue));
        let mut tipped: Vec<&Clue> = Vec::new();
        for (_, clue) in newly {
            if tipped.iter().all(|other| other.source != clue.source) {
                tipped.push(clue);
            }
        }
        Finding {
            clues: clues.iter().map(|&(id, clue)| clue.evidence(id)).collect(),
            tips: tipped.into_iter().filter_map(|clue| clue.tip.as_ref()).collect(),
            opened: self.leads(mystery).into_iter().filter(|lead| !was_open.contains(lead)).collect(),
            ..Finding::default()
        }
    }
}

fn difficulty(mystery: &Mystery, soft_spot: bool) -> Difficulty {
    let level = if mystery.size == Size::Short { 3 } else { 4 };
    Difficulty::nearest(level + u32::from(mystery.cold) - u32::from(soft_spot), 1)
}
