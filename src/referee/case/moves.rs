//! This module holds the moves in a case that need no roll: showing evidence, taking a hint and
//! waiting for the day shift. It also holds the checks and the timekeeping that all moves share.

use super::{CaseError, CaseEvent};
use crate::{
    campaign::case::CaseView,
    ids::PersonId,
    referee::{detective::clock::ClockEvent, prelude::*},
    rules::{
        case::{
            effort::{HINT, RIGHT_EVIDENCE, WRONG_EVIDENCE},
            method::{self, Move},
        },
        detective::clock::{Shift, Span},
    },
};

/// The person who is shown evidence. An `Outsider` is a character who is not part of the case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Confronted {
    Person(PersonId),
    Outsider(CharacterId),
}

/// This is what some evidence does to the person who is shown it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pressure {
    Broken,
    /// The clues are only part of what would break the lie.
    Shaken,
    Unmoved,
}

/// This is evidence that the case's script did not accept, and what showing it cost.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct WrongEvidence {
    pub case: CaseId,
    pub who: CharacterId,
    pub liar: PersonId,
    pub shown: Vec<ClueId>,
    pub took: Span,
}

impl Referee<'_> {
    /// Fails unless `who` is a player's character who can move freely, and is in no fight or chase
    /// in this channel.
    pub fn need_detective(&self, who: CharacterId) -> RuleResult {
        if self.get(who)?.is_npc() {
            return Err(CaseError::NotADetective(who).into());
        } else if self.place().is_fighting(who) {
            return Err(CaseError::InAFight(who).into());
        } else if self
            .place()
            .running_pursuits()
            .any(|it| it.role_of(who).is_some())
        {
            return Err(CaseError::InAChase(who).into());
        }
        can_act::need_free(self.campaign, who)
    }

    /// Checks that a detective can make a move. Returns false if the deadline has passed, which can
    /// happen when settling an earlier roll has just moved the clock.
    pub fn has_time_for_a_move(&mut self, who: CharacterId, case: CaseId) -> RuleResult<bool> {
        if self.is_too_late(self.board(case)?.case) {
            self.emit(CaseEvent::TooLate);
            return Ok(false);
        }
        self.need_detective(who).map(|()| true)
    }

    /// Returns whether a case that the bot runs has reached its deadline. It is always false for a
    /// case that a GM runs, because the GM decides when time is up.
    pub(super) fn is_too_late(&self, case: &Case) -> bool {
        self.campaign.bot_runs(case)
            && case
                .deadline()
                .is_some_and(|deadline| self.campaign.clock >= deadline)
    }

    /// Returns the case if it can be investigated. Fails if it is closed, is waiting for a GM, or
    /// has an arrest under way.
    pub fn active_case(&self, case: CaseId) -> RuleResult<CaseView<'_>> {
        match self.board(case)? {
            board if !board.case.is_open() => Err(CaseError::Closed.into()),
            board if self.campaign.awaits_a_gm(board.case) => Err(CaseError::AwaitsAGm.into()),
            board if board.case.arrest.is_some() => Err(CaseError::Accused.into()),
            board => Ok(board),
        }
    }

    /// Moves a person's Point of View of a detective by `goodwill`. Players never see the total.
    pub(super) fn add_goodwill(
        &mut self,
        case: CaseId,
        person: PersonId,
        by: CharacterId,
        goodwill: i32,
    ) {
        let sheet = self
            .board(case)
            .ok()
            .and_then(|it| Some(it.sheet(person).filter(|it| it.is_npc())?.id));
        if let Some(npc) = sheet.and_then(|npc| self.get_mut(npc).ok()) {
            npc.detective.views.entry(by).or_default().move_by(goodwill);
        }
    }

    /// Marks the move as revealing something, and gives sheets to any people who have become known.
    /// A discovery in a sealed case cannot be undone, because the players would still know it.
    pub(super) fn note_discovery(&mut self, case: CaseId) -> RuleResult {
        self.marks.reveals = true;
        self.marks.blocks_undo |= self.campaign.is_sealed(self.board(case)?.case);
        self.create_npcs(case)
    }

    /// Ends a move by recording the detective's time, moving the clock and offering the next leads.
    pub(super) fn spend_time(
        &mut self,
        case: CaseId,
        who: CharacterId,
        at: Lead,
        time: Span,
        next: Vec<Lead>,
    ) -> RuleResult {
        let now = self.campaign.clock;
        let until = self.case_mut(case)?.progress.schedule(who, at, now, time);
        self.end_move(case, who, (until, time), next)
    }

    fn end_move(
        &mut self,
        case: CaseId,
        who: CharacterId,
        (until, time): (Time, Span),
        first: Vec<Lead>,
    ) -> RuleResult {
        let lived = self.pass_time(until);
        self.emit(CaseEvent::TimeSpent {
            case,
            time,
            now: self.campaign.clock,
        });
        self.emit(CaseEvent::Upkeep(lived));
        if !self.is_too_late(self.board(case)?.case) {
            self.emit(CaseEvent::Leads {
                case,
                who: Some(who),
                first,
            });
        }
        Ok(())
    }

    /// Shows clues to a person to break their lie. No die is rolled, and time passes only in a case
    /// that has a deadline or a limit on legwork.
    pub fn confront(
        &mut self,
        who: CharacterId,
        id: CaseId,
        liar: Confronted,
        shown: &[ClueId],
    ) -> RuleResult {
        let board = self.active_case(id)?;
        let Case {
            script,
            progress,
            read_by,
            ..
        } = board.case;
        let (person, sheet, name) = match liar {
            Confronted::Person(person) => (
                Some(person),
                board.sheet(person).map(|it| it.id),
                board.name(Lead::Question(person)),
            ),
            Confronted::Outsider(sheet) => (None, Some(sheet), self.get(sheet)?.name.clone()),
        };
        sheet
            .map(|sheet| can_act::need_awake(self.campaign, sheet))
            .transpose()?;
        let is_timed = script.days.or(script.legwork).is_some();
        let part = person.and_then(|it| script.people.get(&it));
        let is_news = person.is_some_and(|it| !progress.broken.contains_key(&it));
        let is_known = person.is_some_and(|it| board.knows(Lead::Question(it)));
        // A GM may have spoken for the person, which the bot cannot know.
        let has_gm = self.campaign.gm_runs(board.case);
        let is_heard = has_gm
            || script.night.is_some()
            || person.is_some_and(|it| progress.visited.contains(&Lead::Question(it)));
        if sheet == Some(who) {
            return Err(CaseError::Oneself(who).into());
        } else if is_known && is_news && !is_heard && part.is_some_and(|it| it.says.is_some()) {
            return Err(CaseError::NotQuestioned(name).into());
        } else if is_timed && is_known && !is_news {
            return Err(CaseError::AlreadyBroken(name).into());
        }
        // A GM must not be able to probe a sealed case with clues that they added. Until someone
        // has read the solution, such a clue counts only against a person who is just a name.
        let is_sealed =
            self.campaign.is_sealed(board.case) && part.is_some_and(|it| !it.is_only_a_name());

        let counts = |id: &&ClueId| {
            !read_by.is_empty() || !is_sealed || script.clues.get(id).is_some_and(|it| !it.own)
        };
        let counted = Vec::from_iter(shown.iter().filter(counts).copied());
        let breaks = person.filter(|&it| progress.breaks(script, it, &counted));
        let clues = script.clue_names(shown).cloned().collect();
        let shrug = part.and_then(|it| it.shrug.clone());
        let is_close = !counted.is_empty()
            && person.is_some_and(|it| progress.nearly_breaks(script, it, &counted));
        let (pressure, took) = match breaks {
            Some(_) => (Pressure::Broken, RIGHT_EVIDENCE),
            None if is_close => (Pressure::Shaken, RIGHT_EVIDENCE),
            None => (Pressure::Unmoved, WRONG_EVIDENCE),
        };
        self.emit(CaseEvent::Confronted {
            who,
            liar: name,
            clues,
            pressure,
            shrug,
        });
        let Case {
            script, progress, ..
        } = self.case_mut(id)?;
        let shared = progress.learn(script, shown);
        self.emit(CaseEvent::Found(id, shared));
        let mut next = Vec::new();
        match person.filter(|_| is_news) {
            Some(liar) if breaks.is_some() => next = self.confess(id, liar, shown)?,
            Some(liar) if has_gm => self.emit(CaseEvent::MayOverrule(WrongEvidence {
                case: id,
                who,
                liar,
                shown: shown.to_vec(),
                took: if is_timed && is_known {
                    took
                } else {
                    Span::NONE
                },
            })),
            _ => {}
        }
        self.note_discovery(id)?;
        match person.filter(|_| is_known) {
            Some(person) if is_timed => {
                let goodwill = -i32::from(pressure == Pressure::Unmoved);
                self.add_goodwill(id, person, who, goodwill);
                self.emit(CaseEvent::Goodwill(goodwill));
                self.spend_time(id, who, Lead::Question(person), took, next)
            }
            _ => {
                self.emit(CaseEvent::Leads {
                    case: id,
                    who: Some(who),
                    first: next,
                });
                Ok(())
            }
        }
    }

    /// Breaks a person's lie, and returns the leads that their confession opens.
    fn confess(&mut self, id: CaseId, liar: PersonId, shown: &[ClueId]) -> RuleResult<Vec<Lead>> {
        let Case {
            script, progress, ..
        } = self.case_mut(id)?;
        progress.add_lead(script, Lead::Question(liar));
        let finding = progress.break_lie(script, liar, shown);
        let opened = [&finding.unlocked[..], &finding.opened].concat();
        self.emit(CaseEvent::Confessed(id, liar));
        self.emit(CaseEvent::Found(id, finding));
        Ok(opened)
    }

    /// Accepts evidence that the script did not. The time comes back as a later deadline and more
    /// legwork, because turning the clock back would make everyone live through that hour twice.
    pub fn overrule(
        &mut self,
        WrongEvidence {
            case: id,
            who,
            liar,
            shown,
            took,
        }: WrongEvidence,
    ) -> RuleResult {
        let board = self.active_case(id)?;
        if !board.case.script.people.contains_key(&liar) {
            return Err(CaseError::RulingOver.into());
        } else if board.case.progress.broken.contains_key(&liar) {
            return Err(CaseError::AlreadyBroken(board.name(Lead::Question(liar))).into());
        }
        let case = self.case_mut(id)?;
        case.progress.spent = case.progress.spent - took.min(case.progress.spent);
        if case.script.days.is_some() {
            case.opened = case.opened + took;
        }
        case.progress.learn(&case.script, &shown);
        self.add_goodwill(id, liar, who, i32::from(took == WRONG_EVIDENCE));
        self.emit(CaseEvent::Overruled {
            case: id,
            liar,
            refund: took,
        });
        let first = self.confess(id, liar, &shown)?;
        self.emit(CaseEvent::Leads {
            case: id,
            who: Some(who),
            first,
        });
        self.note_discovery(id)
    }

    /// Moves the clock for a detective's sleep or other rest, if their case has a deadline.
    pub fn spend_rest(&mut self, who: CharacterId, length: Span) -> RuleResult {
        let character = self.get(who)?;
        let now = self.campaign.clock;
        let is_timed = |case: &&Case| {
            case.is_assigned_to(character)
                && case.deadline().is_some_and(|due| now < due)
                && !self.campaign.awaits_a_gm(case)
        };
        let Some(case) = self
            .campaign
            .open_cases()
            .find(is_timed)
            .map(|it| it.id)
            .filter(|_| !self.campaign.scenes.in_flashback(who))
        else {
            return Ok(());
        };
        let until = self
            .case_mut(case)?
            .progress
            .schedule_rest(who, now, length);
        let lived = self.pass_time(until);
        self.emit(CaseEvent::Rested {
            case,
            now: self.campaign.clock,
        });
        self.emit(ClockEvent::TimePassed(lived));
        Ok(())
    }

    pub fn hint(&mut self, who: CharacterId, id: CaseId) -> RuleResult {
        let case = self.active_case(id)?.case;
        if !case.has_legwork_left() {
            return Err(CaseError::NoLegworkLeft.into());
        }
        let next = method::next(&case.script, &case.progress);
        let first = Vec::from_iter(next.iter().filter_map(Move::lead));
        self.raise_topic(id, &next)?;
        self.emit(CaseEvent::Hinted(id, next.clone()));
        self.note_discovery(id)?;
        let progress = &mut self.case_mut(id)?.progress;
        if next.is_none_or(|it| progress.last_hint.replace(it.clone()) == Some(it)) {
            self.emit(CaseEvent::HintRepeated);
            self.emit(CaseEvent::Leads {
                case: id,
                who: Some(who),
                first,
            });
            return Ok(());
        }
        progress.spent = progress.spent + HINT;
        self.end_move(id, who, (self.campaign.clock + HINT, HINT), first)
    }

    /// Lets the table ask about the topic of a move that it has been pointed to.
    pub(super) fn raise_topic(&mut self, id: CaseId, next: &Option<Move>) -> RuleResult {
        let Case {
            script, progress, ..
        } = self.case_mut(id)?;
        if let Some(Move::Follow(ask, _)) = next
            && ask.topic.is_some()
            && script.night.is_none()
        {
            let raised = script
                .clues
                .iter()
                .filter(|(_, it)| it.topic.is_some() && ask.reveals(it));
            progress.hinted.extend(raised.map(|(&id, _)| id));
        }
        Ok(())
    }

    /// Moves the clock to the next day shift. The wait does not count against the limit on legwork.
    pub fn wait_for_day_shift(&mut self, who: CharacterId, id: CaseId) -> RuleResult {
        self.need_detective(who)?;
        let now = self.campaign.clock;
        let morning = next_morning(self.active_case(id)?.case, now).ok_or(CaseError::NoMorning)?;
        self.emit(CaseEvent::WaitsForDay(who));
        self.end_move(
            id,
            who,
            (morning, morning.since(now).unwrap_or_default()),
            Vec::new(),
        )
    }
}

/// Returns the start of the next day shift. Returns `None` during a day shift, or if the case's
/// deadline would come first.
pub fn next_morning(case: &Case, now: Time) -> Option<Time> {
    Shift::Day
        .next_start(now)
        .filter(|&then| case.deadline().is_none_or(|deadline| then < deadline))
}
