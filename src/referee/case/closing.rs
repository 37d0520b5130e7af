//! This module ends a case. It enforces the deadline, tells the solution, rewards the detectives,
//! and records the result in the city that generated cases share.

use super::{CaseError, CaseEvent};
use crate::{
    referee::{Event, detective::harm::StressCause, prelude::*},
    rules::{
        case::{Ending, Origin, Proof, Size},
        detective::career::{Career, Reward},
    },
};

/// What a detective earned by solving a case, and their career afterwards.
#[derive(Clone, Debug, PartialEq)]
pub struct Solved {
    pub reward: Reward,
    pub career: Career,
    pub skill_points: u32,
}

/// How a case that the bot runs turned out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaseOutcome {
    /// The detectives accused the wrong person, or accused nobody before the deadline.
    Unsolved,
    Arrested(Proof),
    Escaped(Proof),
    Dead,
}

impl CaseOutcome {
    fn ending(self) -> Ending {
        if matches!(self, Self::Unsolved | Self::Escaped(Proof::Lacking)) {
            Ending::Failed
        } else {
            Ending::Solved
        }
    }

    fn bonus(self, size: Size) -> Money {
        let dollars = match size {
            Size::Short => [10, 15],
            Size::Evening => [25, 40],
            Size::Long => [50, 75],
        };
        Money::dollars(match self {
            Self::Arrested(Proof::InTheFile) => dollars[0],
            Self::Arrested(Proof::Cited) => dollars[1],
            _ => 0,
        })
    }
}

impl Referee<'_> {
    /// Lets the bot act after a command: it plays the culprit in each arrest, and fails each case
    /// that has reached its deadline.
    pub fn follow_up(&mut self) -> RuleResult {
        let due = self
            .campaign
            .open_cases()
            .filter(|case| case.arrest.is_some() || self.is_too_late(case));
        for (case, arrest) in Vec::from_iter(due.map(|case| (case.id, case.arrest.clone()))) {
            if let Some(arrest) = arrest {
                self.play_culprit(case, arrest)?;
            } else {
                self.emit(Event::Separate(vec![CaseEvent::TimeRanOut(case).into()]));
                self.finish_bot_case(case, CaseOutcome::Unsolved)?;
            }
        }
        Ok(())
    }

    /// Ends a case that the bot runs, by telling the solution and closing the case.
    pub(super) fn finish_bot_case(&mut self, id: CaseId, upshot: CaseOutcome) -> RuleResult {
        let case = self.board(id)?.case.clone();
        // A culprit who escapes a proved charge is soon picked up, so their fate is still open.
        let is_caught = upshot != CaseOutcome::Dead && upshot.ending() == Ending::Solved;
        if matches!(upshot, CaseOutcome::Arrested(_)) {
            self.emit(CaseEvent::CulpritAnswers(id));
        }
        self.tell_solution(id)?;
        self.grouped(Event::Separate, |referee| {
            referee.emit(CaseEvent::Concluded(upshot));
            if let Origin::Generated {
                seed: None, prize, ..
            } = &case.origin
                && case.script.night.is_some()
            {
                let is_proved = upshot != CaseOutcome::Unsolved
                    && case.accusation.is_some_and(|it| it.proof > Proof::Lacking);
                referee.campaign.city.remember(
                    &case,
                    is_proved,
                    matches!(
                        upshot,
                        CaseOutcome::Escaped(Proof::Lacking) | CaseOutcome::Unsolved
                    ),
                );
                prize
                    .clone()
                    .filter(|_| is_proved)
                    .into_iter()
                    .for_each(|it| referee.emit(CaseEvent::Prize(it)));
            }
            referee.close_case(
                id,
                upshot.ending(),
                upshot.bonus(case.size().unwrap_or(Size::Evening)),
            )?;
            let own = referee
                .mover
                .user
                .and_then(|user| referee.campaign.active_character(user));
            if let Some(hurt) = own.filter(|it| it.is_unconscious()) {
                referee.emit(CaseEvent::Unconscious(hurt.id));
            }
            referee.emit(if is_caught {
                CaseEvent::ChoiceOffered(id)
            } else {
                CaseEvent::Over(id)
            });
            Ok(())
        })
    }

    pub fn tell_solution(&mut self, id: CaseId) -> RuleResult {
        self.marks.blocks_undo |= self.campaign.is_sealed(self.board(id)?.case);
        self.marks.reveals = true;
        let case = self.case_mut(id)?;
        case.told = true;
        // A case that the bot runs is still open here, and offers the choice once it has closed.
        let has_choice = case.awaits_a_choice() && !case.script.endings.is_empty();
        let events = [
            has_choice.then_some(CaseEvent::CulpritAnswers(id)),
            Some(CaseEvent::SolutionTold(id)),
            has_choice.then_some(CaseEvent::ChoiceOffered(id)),
        ];
        self.emit(Event::Separate(
            events.into_iter().flatten().map(Event::from).collect(),
        ));
        Ok(())
    }

    /// Ends a case, and pays out what it earned.
    pub fn close_case(&mut self, id: CaseId, ending: Ending, bonus: Money) -> RuleResult {
        self.need_someone_to_run(id)?;
        let case = self
            .campaign
            .cases
            .get_mut(&id)
            .filter(|case| case.is_open())
            .ok_or(CaseError::Closed)?;
        case.ending = Some(ending);
        let arrest = case.arrest.take();
        let case = case.clone();
        arrest
            .into_iter()
            .for_each(|arrest| self.clear_arrest(&arrest));
        let is_on_it = |it: &&Character| {
            case.is_assigned_to(it) && !self.campaign.rights.is_player_removed(it)
        };
        let crew = Vec::from_iter(self.campaign.cast().filter(is_on_it).map(|it| it.id));
        self.settle(|pending| pending.involves_any(&crew))?;
        self.emit(CaseEvent::Closed {
            case: id,
            ending,
            had_crew: !crew.is_empty(),
        });
        let is_a_guess = self.campaign.bot_runs(&case)
            && case.accusation.is_some_and(|it| it.proof == Proof::Lacking);
        for who in crew {
            self.add_money(who, bonus, &format!("for {}", case.title().as_str()))?;
            let sheet = &mut self.get_mut(who)?.detective;
            let solved = (ending == Ending::Solved && !is_a_guess).then(|| Solved {
                reward: sheet.solve_case(),
                career: sheet.career.clone(),
                skill_points: sheet.skill_points.total(),
            });
            self.emit(CaseEvent::Rewarded { who, bonus, solved });
            if ending == Ending::Failed {
                self.get_mut(who)?.detective.career.failed += 1;
                self.add_stress(who, StressCause::CaseFailed)?;
            }
        }
        let own = case
            .progress
            .sheets
            .iter()
            .filter(|(who, _)| !case.progress.borrowed.contains(who));
        own.for_each(|(_, &sheet)| self.retire_npc(sheet));
        if self.campaign.is_sealed(&case) && (ending != Ending::Cold || case.size().is_some()) {
            self.tell_solution(id)?;
        }
        Ok(())
    }

    /// Retires an NPC of a closed case, unless they still matter: they are a Boss, have a tie, have
    /// exchanged IP, or are in a fight or another open case.
    pub(super) fn retire_npc(&mut self, who: CharacterId) {
        let campaign = &*self.campaign;
        let matters = campaign.story.ties.iter().any(|tie| tie.involves(who))
            || campaign.is_fighting(who)
            || campaign
                .open_cases()
                .any(|case| case.progress.sheets.values().any(|&it| it == who));
        if let Ok(npc) = self.get_mut(who)
            && npc.is_npc()
            && !npc.detective.boss
            && !npc.story.intimacy.moved
            && !matters
        {
            npc.retired = true;
        }
    }
}
