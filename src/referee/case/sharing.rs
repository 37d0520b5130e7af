//! This module reveals a case's hidden findings to the table or to one detective, and tells the
//! table when someone has had access to a sealed solution.

use super::{CaseError, CaseEvent};
use crate::{
    referee::{Event, prelude::*},
    rules::case::{Discovery, Finding},
};

impl Referee<'_> {
    fn announce(&mut self, event: CaseEvent) -> RuleResult {
        self.in_shared_channel(|referee| {
            referee.emit(Event::Separate(vec![event.into()]));
            Ok(())
        })
    }

    /// Tells the table that a user's export holds the solution of each open sealed case, unless the
    /// user has read that solution already.
    pub fn note_export(&mut self, by: UserId) -> RuleResult {
        let is_news = |case: &&Case| self.campaign.is_sealed(case) && !case.read_by.contains(&by);
        self.marks.skips_undo = true;
        let sealed = Vec::from_iter(self.campaign.open_cases().filter(is_news).map(|it| it.id));
        sealed
            .into_iter()
            .try_for_each(|case| self.announce(CaseEvent::Exported { case, by }))
    }

    /// Tells the whole table what was known only to one detective, or in one private place.
    pub fn share(&mut self, id: CaseId, finds: &[Discovery]) -> RuleResult {
        self.campaign
            .channel_for_the_table(self.mover.channel)
            .ok_or(CaseError::NowhereToShare)?;
        self.in_shared_channel(|referee| {
            let progress = &mut referee.case_mut(id)?.progress;
            let known = Vec::from_iter(progress.discoveries());
            let mut clues = Vec::new();
            let mut leads = Vec::new();
            let mut heard = Vec::new();
            for find in finds.iter().filter(|find| !known.contains(find)) {
                match *find {
                    Discovery::Clue(clue) => clues.push(clue),
                    Discovery::Lead(lead) => leads.push(lead),
                    Discovery::Topic(_) => progress.add(find.clone()),
                    Discovery::Visit(lead) => {
                        progress.add(find.clone());
                        leads.push(lead);
                        heard.extend([CaseEvent::Shared(id, lead), CaseEvent::Met(id, lead)]);
                    }
                    // The case board names the clues that broke a lie, so sharing a confession
                    // shares those clues too.
                    Discovery::Confession(who, ref by) => {
                        progress.add(find.clone());
                        leads.push(Lead::Question(who));
                        clues.extend(by);
                        heard.extend([
                            CaseEvent::Shared(id, Lead::Question(who)),
                            CaseEvent::Confessed(id, who),
                        ]);
                    }
                }
            }
            if finds.iter().all(|find| known.contains(find)) {
                return Err(CaseError::NothingToShare.into());
            }
            referee.report_findings(id, heard, &clues, &leads)
        })
    }

    pub fn read_solution(&mut self, case: CaseId, by: UserId) -> RuleResult {
        let is_a_draft = self.board(case)?.case.draft;
        if self.case_mut(case)?.read_by.insert(by) && !is_a_draft {
            self.announce(CaseEvent::SolutionRead { case, by })?;
        }
        self.marks.blocks_undo = true;
        Ok(())
    }

    /// Reveals clues and leads to everyone in this channel.
    pub fn reveal_findings(&mut self, id: CaseId, clues: &[ClueId], leads: &[Lead]) -> RuleResult {
        self.report_findings(id, Vec::new(), clues, leads)
    }

    fn report_findings(
        &mut self,
        id: CaseId,
        heard: Vec<CaseEvent>,
        clues: &[ClueId],
        leads: &[Lead],
    ) -> RuleResult {
        let Case {
            script, progress, ..
        } = self.case_mut(id)?;
        let Finding {
            clues,
            mut opened,
            unlocked,
        } = progress.learn(script, clues);
        opened.extend(
            leads
                .iter()
                .filter(|&&lead| progress.add_lead(script, lead)),
        );
        self.emit(CaseEvent::HandedOver(id));
        heard.into_iter().for_each(|event| self.emit(event));
        self.emit(CaseEvent::Found(
            id,
            Finding {
                unlocked,
                clues,
                opened: opened.clone(),
            },
        ));
        self.emit(CaseEvent::Leads {
            case: id,
            who: None,
            first: opened,
        });
        self.note_discovery(id)
    }

    /// Gives clues to one detective in private. The leads that the clues open stay unknown until
    /// the detective shares them.
    pub fn give_privately(
        &mut self,
        case: CaseId,
        clues: Vec<ClueId>,
        to: CharacterId,
    ) -> RuleResult {
        if self.get(to)?.is_npc() {
            return Err(CaseError::NpcOnCrew(to).into());
        }
        let given = &mut self.case_mut(case)?.progress.given;
        clues
            .iter()
            .for_each(|&clue| _ = given.entry(clue).or_default().insert(to));
        self.emit(Event::Separate(vec![
            CaseEvent::GivenPrivately { case, to, clues }.into(),
        ]));
        self.note_discovery(case)
    }
}
