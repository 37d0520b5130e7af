//! This module records the rolls that a GM asks players to make, and adjusts their difficulty.

use super::{
    free_roll::RollOccasion,
    pending_roll::{RollError, RollEvent},
    timers::WaitEvent,
};
use crate::{
    campaign::{MOST_CALLED_ROLLS, called_roll::CalledRoll},
    ids::CalledRollId,
    referee::prelude::*,
    rules::detective::point_of_view::DifficultyPart,
};

/// The circumstances that adjust the difficulty that a GM named for a called check.
#[derive(Clone, Copy)]
pub struct CallFactors<'a> {
    /// The check is aimed at this NPC, whose Point of View affects social skills.
    pub target: Option<&'a Character>,
    pub lever: DifficultyPart,
    /// This says whether the check is for a cold case. With `None`, the roller's open case decides.
    pub cold: Option<bool>,
}

impl CallFactors<'_> {
    pub fn apply(
        self,
        campaign: &Campaign,
        roller: &Character,
        skill: Skill,
        named: Difficulty,
    ) -> Difficulty {
        let is_cold = self.cold.unwrap_or(
            campaign
                .case_of(roller)
                .is_some_and(|case| case.script.cold),
        );
        let difficulty = if is_cold { named.cold() } else { named };
        match self.target {
            Some(target) if skill.is_social() => target
                .detective
                .view_of(roller.id)
                .adjust(difficulty, self.lever),
            _ => difficulty,
        }
    }
}

impl Referee<'_> {
    /// Withdraws a call for a roll. Returns `false` if it was over already.
    pub fn call_off(&mut self, call: CalledRollId) -> bool {
        self.campaign.called_rolls.remove(&call).is_some()
    }

    pub fn call_for(
        &mut self,
        owed: Vec<(CharacterId, Phrase)>,
        target: Option<CharacterId>,
        remark: Option<Phrase>,
    ) {
        if let Some(remark) = remark {
            self.emit(RollEvent::Remark(remark));
        }
        let id: CalledRollId = self.campaign.new_id();
        self.take_charge(id.0);
        let called = CalledRoll {
            channel: self.mover.channel,
            owed: owed.iter().cloned().collect(),
            target,
        };
        self.campaign.called_rolls.insert(id, called);
        if self.campaign.called_rolls.len() > MOST_CALLED_ROLLS {
            self.campaign.called_rolls.pop_first();
        }
        self.emit(WaitEvent::Called { id, owed, target });
    }

    /// Removes a character from a call, and checks that they are able to roll. Returns the text of
    /// the roll that the GM asked for, and the occasion to roll it with.
    pub fn settle_for_called_roll(
        &mut self,
        id: CalledRollId,
        who: CharacterId,
    ) -> RuleResult<(Phrase, RollOccasion)> {
        let called = self
            .campaign
            .called_rolls
            .get_mut(&id)
            .ok_or(RollError::NotOwed)?;
        let line = called.owed.remove(&who).ok_or(RollError::NotOwed)?;
        let occasion = RollOccasion::Called {
            target: called.target,
        };
        self.settle_if_allowed(who)?;
        can_act::need_awake(self.campaign, who)?;
        Ok((line, occasion))
    }
}
