//! This module settles what becomes of a caught culprit, and has the next case remember it.

use super::{CaseError, CaseEvent};
use crate::{
    referee::prelude::*,
    rules::case::{Choice, Fate},
};

impl Referee<'_> {
    /// Settles what becomes of the culprit of a solved case, and charges the price.
    pub fn choose_fate(&mut self, by: CharacterId, id: CaseId, fate: Fate) -> RuleResult {
        if !self.board(id)?.case.is_assigned_to(self.get(by)?) {
            return Err(CaseError::NoChoice.into());
        }
        let case = self
            .campaign
            .cases
            .get_mut(&id)
            .filter(|it| it.awaits_a_choice())
            .ok_or(CaseError::NoChoice)?;
        let choice = Choice {
            by,
            fate,
            is_remembered: false,
        };
        case.choice = Some(choice);
        let reason = format!("for {}", case.title().as_str());
        self.add_money(by, fate.pay(), &reason)?;
        let sheet = &mut self.get_mut(by)?.detective;
        sheet.career.failed += u32::from(fate == Fate::Buried);
        let balance = sheet.wallet.balance;
        self.marks.blocks_undo = true;
        self.emit(CaseEvent::Chosen {
            case: id,
            choice,
            balance,
        });
        if self.campaign.bot_runs(self.board(id)?.case) {
            self.emit(CaseEvent::Over(id));
        }
        Ok(())
    }

    /// Has the people of a case that is opening remember the choices made in earlier ones.
    pub(super) fn remember_choices(&mut self, id: CaseId) -> RuleResult {
        let board = self.board(id)?;
        let known = Vec::from_iter(
            board
                .people()
                .filter_map(|(who, _)| Some((who, board.sheet(who).filter(|it| it.is_npc())?.id))),
        );
        let fresh = self
            .campaign
            .cases
            .values()
            .filter(|_| !known.is_empty())
            .filter_map(|it| Some((it.id, it.choice.filter(|it| !it.is_remembered)?)));
        for (from, choice) in Vec::from_iter(fresh) {
            self.case_mut(from)?.choice = Some(Choice {
                is_remembered: true,
                ..choice
            });
            if self.get(choice.by).is_ok_and(|it| !it.dead) {
                let (count, goodwill) = choice.fate.reputation();
                let heard = known.iter().take(count);
                heard
                    .clone()
                    .for_each(|&(who, _)| self.add_goodwill(id, who, choice.by, goodwill));
                self.emit(CaseEvent::Remembered {
                    from,
                    choice,
                    people: heard.map(|it| it.1).collect(),
                });
            }
        }
        Ok(())
    }
}
