//! Opening and closing cases, and the evidence in a GM's own.

use std::collections::BTreeSet;

use super::harm::Strain;
use crate::{
    campaign::MOST_CASES,
    ids::{CaseId, CharacterId},
    referee::{Referee, Ruling, able},
    rules::{
        character::Character,
        detective::{
            career::{Career, Reward},
            case::{Case, Clue, Ending},
            check::Outcome,
            money::Money,
        },
    },
    text::{Name, names::fold},
};

#[derive(Clone, Debug, PartialEq)]
pub enum CaseEvent {
    Opened(CaseId),
    Requested(CharacterId),
    ClueShown { case: CaseId, clue: Clue },
    Confronted { who: CharacterId, liar: CharacterId, clue: Name, outcome: Outcome },
    Closed { case: CaseId, ending: Ending, had_crew: bool },
    Rewarded { who: CharacterId, bonus: Money, solved: Option<Solved> },
}

/// A career, after a solved case.
#[derive(Clone, Debug, PartialEq)]
pub struct Solved {
    pub reward: Reward,
    pub career: Career,
    pub skill_points: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CaseFoul {
    NpcOnCrew(CharacterId),
    TooMany,
    OpenAlready(Name),
    Closed,
    StillOn { who: CharacterId, title: Name },
    Oneself(CharacterId),
}

impl Referee<'_> {
    /// Gives a draft its id and its date. It is not yet in the campaign.
    pub(in crate::referee) fn new_case(&mut self, draft: Case) -> Ruling<Case> {
        if self.campaign.cases.len() >= MOST_CASES {
            return Err(CaseFoul::TooMany.into());
        }
        Ok(Case { id: self.campaign.new_id(), opened: self.campaign.clock, ..draft })
    }

    /// With no crew, everyone works it. The title of a shelved case reopens it, as a cold one.
    pub fn open_case(&mut self, draft: Case, crew: Option<Vec<CharacterId>>) -> Ruling {
        if let Some(&npc) = crew.iter().flatten().find(|&&who| self.get(who).is_ok_and(Character::is_npc)) {
            return Err(CaseFoul::NpcOnCrew(npc).into());
        }
        let mut case = self.new_case(Case { crew: crew.map(BTreeSet::from_iter), ..draft })?;
        let title = fold(case.title.as_str());
        match self.campaign.cases.values().rfind(|old| fold(old.title.as_str()) == title) {
            Some(old) if old.is_open() => return Err(CaseFoul::OpenAlready(old.title.clone()).into()),
            Some(old) if old.ending == Some(Ending::Cold) => {
                case = Case { cold: true, ending: None, crew: case.crew, ..old.clone() }
            }
            _ => {}
        }
        self.emit(CaseEvent::Opened(case.id));
        self.campaign.cases.insert(case.id, case);
        Ok(())
    }

    pub fn request_cold_case(&mut self, who: CharacterId) -> Ruling {
        if let Some(case) = self.campaign.case_of(self.get(who)?) {
            return Err(CaseFoul::StillOn { who, title: case.title.clone() }.into());
        }
        self.emit(CaseEvent::Requested(who));
        Ok(())
    }

    fn clue_mut(&mut self, case: CaseId, clue: &Clue) -> Ruling<&mut Clue> {
        let mut clues = self.campaign.cases.get_mut(&case).into_iter().flat_map(|case| case.clues.iter_mut());
        Ok(clues.find(|it| *it == clue).ok_or(CaseFoul::Closed)?)
    }

    pub fn reveal_clue(&mut self, case: CaseId, clue: &Clue) -> Ruling {
        self.clue_mut(case, clue)?.hidden = false;
        self.marks.reveals = true;
        self.emit(CaseEvent::ClueShown { case, clue: Clue { hidden: false, ..clue.clone() } });
        Ok(())
    }

    pub fn show_evidence(
        &mut self,
        who: CharacterId,
        liar: CharacterId,
        case: CaseId,
        clue: &Clue,
    ) -> Ruling {
        able::need_awake(self.campaign, liar)?;
        if liar == who {
            return Err(CaseFoul::Oneself(who).into());
        }
        let outcome = clue.against(liar);
        self.clue_mut(case, clue)?.proved |= outcome.passes();
        self.marks.reveals = true;
        self.emit(CaseEvent::Confronted { who, liar, clue: clue.name.clone(), outcome });
        if outcome.passes() {
            self.break_lie(case, liar);
        }
        Ok(())
    }

    /// Ends a case, and pays out what it earned.
    pub fn close_case(&mut self, id: CaseId, ending: Ending, bonus: Money) -> Ruling {
        let case = self.campaign.cases.get_mut(&id).filter(|case| case.is_open()).ok_or(CaseFoul::Closed)?;
        case.ending = Some(ending);
        let case = case.clone();
        let crew: Vec<CharacterId> = self
            .campaign
            .cast()
            .filter(|it| case.has_on_it(it) && !self.campaign.rights.benches(it))
            .map(|it| it.id)
            .collect();
        self.settle(|decision| decision.involves_any(&crew))?;
        self.emit(CaseEvent::Closed { case: id, ending, had_crew: !crew.is_empty() });
        for who in crew {
            self.book(who, bonus, &format!("for {}", case.title.as_str()))?;
            let sheet = &mut self.get_mut(who)?.detective;
            let solved = (ending == Ending::Solved).then(|| Solved {
                reward: sheet.solve_case(),
                career: sheet.career.clone(),
                skill_points: sheet.skill_points.total(),
            });
            self.emit(CaseEvent::Rewarded { who, bonus, solved });
            if ending == Ending::Failed {
                self.get_mut(who)?.detective.career.failed += 1;
                self.add_stress(who, Strain::CaseFailed)?;
            }
        }
        Ok(())
    }
}
