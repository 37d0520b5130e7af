//! This module handles an accusation and the arrest that follows. If the culprit resists, the bot
//! plays them by the ordinary rules for chases, fights and hostages.

use super::{CaseError, closing::CaseOutcome};
use crate::{
    ids::PersonId,
    referee::{counters::InjuryCount, detective::harm::StressCause, prelude::*},
    rules::{
        case::{Accusation, Arrest, Grade, Proof, Reaction},
        detective::{chase::Runner, clock::Span, hostage::Standoff, stance::Stance},
    },
};

/// A hostage taker runs after this many attacks and failed pleas.
const MOST_PROVOCATIONS: u32 = 3;

/// The culprit gets away if the arrest lasts this long in game time.
const ESCAPE_TIME: Span = Span::HOUR;

#[derive(Clone, Debug, PartialEq)]
pub enum ArrestEvent {
    Accused {
        who: CharacterId,
        name: Name,
        cited: Vec<Name>,
    },
    /// A GM runs this case, so they play out the accusation.
    OverToTheGm(CaseId, CharacterId),
    Innocent(Name),
    /// The right person was accused, and this is what the cited clues showed.
    Graded(CaseId, Grade),
    /// The accused is guilty, but is unable to resist.
    Helpless(Name),
    /// The culprit reacts to the accusation. `line` is the description from the case's script.
    Reacts {
        culprit: CharacterId,
        line: Option<Phrase>,
        doing: Reaction,
    },
    TakesHostage(CharacterId),
    StartsFight(CharacterId),
    /// The culprit has struck back, and the detectives act next.
    FightsOn(CharacterId),
    /// The culprit still holds the hostage after another attack or failed plea.
    Provoked {
        culprit: CharacterId,
        standoff: Standoff,
        is_first: bool,
    },
    Flees(CharacterId),
    StoodDown(CharacterId),
    Ended {
        culprit: CharacterId,
        how: ArrestEnd,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrestEnd {
    /// A GM has removed the culprit from the campaign.
    Vanished,
    Killed,
    Cuffed,
    Escaped,
    LeftAlone,
    DetectivesDown,
    Unpursued,
    TalkedDown,
    Beaten,
}

impl ArrestEnd {
    fn outcome(self, proof: Proof) -> CaseOutcome {
        match self {
            Self::Killed => CaseOutcome::Dead,
            Self::Cuffed | Self::TalkedDown | Self::Beaten => CaseOutcome::Arrested(proof),
            _ => CaseOutcome::Escaped(proof),
        }
    }
}

impl Referee<'_> {
    pub fn accuse(
        &mut self,
        who: CharacterId,
        case: CaseId,
        person: PersonId,
        cited: &[ClueId],
    ) -> RuleResult {
        let board = self.active_case(case)?;
        let script = &board.case.script;
        let name = board.name(Lead::Question(person));
        let is_guilty = script.culprit == Some(person);
        let is_the_bots = self.campaign.bot_runs(board.case);
        let grade = board.case.progress.grade(script, cited);
        let proof = if is_guilty {
            board.case.progress.proof(script, &grade)
        } else {
            Proof::Lacking
        };

        let npc = board
            .sheet(person)
            .filter(|it| !it.is_helpless() && it.is_npc())
            .map(|it| it.id);
        let accused = script.people.get(&person).cloned().unwrap_or_default();
        let names = script.clue_names(cited).cloned().collect();
        self.emit(ArrestEvent::Accused {
            who,
            name: name.clone(),
            cited: names,
        });
        self.case_mut(case)?.cited = cited.to_vec();
        self.case_mut(case)?.accusation = Some(Accusation { who: person, proof });
        if !is_the_bots {
            self.emit(ArrestEvent::OverToTheGm(case, who));
            return Ok(());
        }
        self.marks.blocks_undo = true;
        if !is_guilty {
            self.emit(ArrestEvent::Innocent(name));
            return self.finish_bot_case(case, CaseOutcome::Unsolved);
        }
        if !cited.is_empty() {
            self.emit(ArrestEvent::Graded(case, grade));
        }
        let Some(culprit) = npc else {
            self.emit(ArrestEvent::Helpless(name));
            return self.finish_bot_case(case, CaseOutcome::Arrested(proof));
        };
        let doing = accused.when_accused.unwrap_or_default();
        let proved = proof > Proof::Lacking;
        self.emit(ArrestEvent::Reacts {
            culprit,
            line: accused.reacts,
            doing,
        });
        if doing == Reaction::GivesUp {
            return self.finish_bot_case(case, CaseOutcome::Arrested(proof));
        }
        let mut arrest = Arrest {
            culprit,
            detectives: vec![who],
            channel: self.mover.channel,
            began: self.campaign.clock,
            doing,
            proved,
            provoked_by: Vec::new(),
            strain: 0,
            caught: None,
        };
        self.resist_arrest(&mut arrest, who);
        self.case_mut(case)?.arrest = Some(arrest);
        Ok(())
    }

    /// Starts the culprit's chase, standoff or fight. A culprit who cannot run or take a hostage in
    /// this channel fights instead.
    fn resist_arrest(&mut self, arrest: &mut Arrest, against: CharacterId) {
        let culprit = arrest.culprit;
        let shield = Standoff::Shield {
            taker: culprit,
            hostage: Runner::Ordinary(Name::clipped("the hostage")),
            difficulty: None,
        };
        match arrest.doing {
            Reaction::Runs if self.try_move(|referee| referee.announce_chase(against, culprit)) => {
            }
            Reaction::TakesHostage if self.begin_standoff(shield).is_ok() => {
                self.emit(ArrestEvent::TakesHostage(culprit))
            }
            _ => {
                arrest.doing = Reaction::Fights;
                self.emit(ArrestEvent::StartsFight(culprit));
            }
        }
    }

    fn arrest_of(&mut self, culprit: CharacterId) -> Option<&mut Arrest> {
        let mut cases = self
            .campaign
            .cases
            .filter_mut(move |case| case.arrest.as_ref().is_some_and(|it| it.culprit == culprit));
        cases.next()?.arrest.as_mut()
    }

    /// Records an attack or a failed plea against `whom`, for the bot to answer later. Returns
    /// false, and does nothing, unless `whom` is a culprit who is resisting arrest.
    pub fn provoke(&mut self, by: CharacterId, whom: CharacterId) -> bool {
        let Some(arrest) = self.arrest_of(whom) else {
            return false;
        };
        arrest.provoked_by.push(by);
        if !arrest.detectives.contains(&by) {
            arrest.detectives.push(by);
        }
        true
    }

    /// Records an attack by or on a culprit, and returns whether it was part of an arrest.
    pub fn note_attack(&mut self, by: CharacterId, target: CharacterId) -> bool {
        let Some(arrest) = self.arrest_of(by).cloned() else {
            return self.provoke(by, target);
        };
        if self.arrest_end(&arrest).is_none() {
            self.emit(ArrestEvent::FightsOn(by));
        }
        true
    }

    pub fn note_chase(&mut self, quarry: &Runner, caught: bool) {
        if let Some(arrest) = quarry.id().and_then(|who| self.arrest_of(who)) {
            arrest.caught = Some(caught);
        }
    }

    /// Returns how the arrest has ended, or `None` if it is still going on.
    fn arrest_end(&self, arrest: &Arrest) -> Option<ArrestEnd> {
        let (place, Ok(culprit)) = (
            self.campaign.channel_state(arrest.channel),
            self.get(arrest.culprit),
        ) else {
            return Some(ArrestEnd::Vanished);
        };
        let is_chased = place
            .running_pursuits()
            .any(|it| it.quarry.runner.id() == Some(culprit.id));
        let is_down = |&who: &CharacterId| self.get(who).map_or(true, Character::is_helpless);
        let InjuryCount { count, capacity } = InjuryCount::of(culprit);
        Some(match arrest.doing {
            _ if culprit.dead => ArrestEnd::Killed,
            _ if culprit.is_helpless() || arrest.caught == Some(true) => ArrestEnd::Cuffed,
            _ if arrest.caught == Some(false) => ArrestEnd::Escaped,
            _ if self.campaign.clock >= arrest.began + ESCAPE_TIME => ArrestEnd::LeftAlone,
            _ if !is_chased && arrest.detectives.iter().all(is_down) => ArrestEnd::DetectivesDown,
            Reaction::Runs if !is_chased => ArrestEnd::Unpursued,
            Reaction::TakesHostage if place.hostage_taker() != Some(culprit.id) => {
                ArrestEnd::TalkedDown
            }
            Reaction::Fights if count > 0 && count >= capacity - 1 => ArrestEnd::Beaten,
            _ => return None,
        })
    }

    /// Has the culprit answer each move against them, and closes the case if the arrest is over.
    pub(super) fn play_culprit(&mut self, case: CaseId, mut arrest: Arrest) -> RuleResult {
        let culprit = arrest.culprit;
        // The bot stops playing a culprit whom a GM has put in the turn order.
        let is_gms = !self.campaign.rights.is_open_table() && self.place().is_fighting(culprit);
        while self.arrest_end(&arrest).is_none()
            && self.campaign.waiting_rolls(culprit).next().is_none()
            && let Some(by) = arrest.provoked_by.pop()
        {
            let is_up = self.get(by).is_ok_and(|it| !it.is_helpless()) && by != culprit;
            match arrest.doing {
                _ if is_gms || !is_up => {}
                Reaction::Fights => {
                    let blow = self.roll_npc_strike(culprit, by)?;
                    self.resolve(blow)?;
                }
                Reaction::TakesHostage if self.mover.channel == arrest.channel => {
                    self.provoke_taker(&mut arrest, by)
                }
                _ => {}
            }
        }
        let ended = self.arrest_end(&arrest);
        let proof = self
            .board(case)?
            .case
            .accusation
            .map_or(Proof::Lacking, |it| it.proof);
        self.case_mut(case)?.arrest = Some(arrest);
        let Some(how) = ended else { return Ok(()) };
        self.emit(ArrestEvent::Ended { culprit, how });
        self.finish_bot_case(case, how.outcome(proof))
    }

    /// Counts one more attack or failed plea against a hostage taker, who runs at the limit.
    fn provoke_taker(&mut self, arrest: &mut Arrest, by: CharacterId) {
        let culprit = arrest.culprit;
        arrest.strain = arrest.strain.saturating_add(1);
        if let Some(standoff) = self
            .place()
            .standoff
            .clone()
            .filter(|_| arrest.strain < MOST_PROVOCATIONS)
        {
            return self.emit(ArrestEvent::Provoked {
                culprit,
                standoff,
                is_first: arrest.strain == 1,
            });
        }
        self.emit(ArrestEvent::Flees(culprit));
        self.place_mut().standoff = None;
        arrest.doing = Reaction::Runs;
        self.resist_arrest(arrest, by);
    }

    pub fn stand_down(&mut self, who: CharacterId, culprit: CharacterId) -> RuleResult {
        let arrest = self.arrest_of(culprit).ok_or(CaseError::ArrestOver)?;
        if !arrest.detectives.contains(&who) {
            return Err(CaseError::NotMakingTheArrest.into());
        }
        arrest.caught = Some(false);
        self.emit(ArrestEvent::StoodDown(who));
        self.add_stress(who, StressCause::CriminalLetGo)
    }

    /// Removes the chase, the standoff and the wrestling holds that involve the culprit.
    pub(super) fn clear_arrest(&mut self, arrest: &Arrest) {
        let place = self.campaign.channel_state_mut(arrest.channel);
        place
            .standoff
            .take_if(|it| it.taker() == Some(arrest.culprit));
        place
            .pursuits
            .retain(|it| it.role_of(arrest.culprit).is_none());
        for character in self
            .campaign
            .characters
            .filter_mut(|it| it.detective.stance != Default::default())
        {
            let stance = &mut character.detective.stance;
            stance.held_by.take_if(|holder| *holder == arrest.culprit);
            stance.losing_to.remove(&arrest.culprit);
            if character.id == arrest.culprit {
                *stance = Stance::default();
            }
        }
    }
}
