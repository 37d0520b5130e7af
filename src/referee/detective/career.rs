//! This module promotes and demotes detectives, and lets them learn and use knacks.

use super::harm::StressCause;
use crate::{
    referee::prelude::*,
    rules::detective::{
        career::{CannotPromote, Rank},
        knack::AnyKnack,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum CareerEvent {
    Applied {
        who: CharacterId,
        rank: Rank,
    },
    TurnedDown,
    Promoted {
        who: CharacterId,
        rank: Rank,
    },
    Demoted {
        who: CharacterId,
        rank: Rank,
    },
    Learnt {
        who: CharacterId,
        knack: AnyKnack,
        noir_points: u32,
    },
    UsedKnack {
        who: CharacterId,
        knack: AnyKnack,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum CareerError {
    CannotRise(CharacterId, CannotPromote),
    /// No dice could pass the check for the next rank.
    Hopeless {
        who: CharacterId,
        skill: Skill,
        difficulty: Difficulty,
    },
    AtTheBottom(CharacterId),
    TooFewFailures {
        who: CharacterId,
        failed: u32,
        needed: u32,
    },
    SkillTooLow {
        who: CharacterId,
        knack: AnyKnack,
        level: u32,
    },
    NoNoirPoint(CharacterId),
    CaseOpen(Name),
    KnowsAlready(CharacterId, AnyKnack),
    NotLearnt(CharacterId, AnyKnack),
}

impl Referee<'_> {
    /// Rolls the entry check for the next rank, or promotes without one if a GM has `waived` it.
    pub fn try_for_promotion(
        &mut self,
        who: CharacterId,
        waived: bool,
        options: &RollOptions,
    ) -> RuleResult {
        self.need_no_fight(who)?;
        let career = &mut self.get_mut(who)?.detective.career;
        career.tried &= !waived;
        let rank = career
            .next_rank()
            .map_err(|why| CareerError::CannotRise(who, why))?;
        career.tried = true;
        self.emit(CareerEvent::Applied { who, rank });
        let Some((skill, difficulty)) = rank.entry_check().filter(|_| !waived) else {
            return self.finish_promotion(who, rank, true);
        };
        let throw = self.throw(who, skill, options)?;
        let roll = Roll::Check(throw, difficulty);
        let could_help = |knack| {
            roll.verdict_after(|roll| roll.use_knack(who, knack))
                .passes()
        };
        if roll.is_hopeless() && !self.get(who)?.detective.knacks.ready().any(could_help) {
            return Err(CareerError::Hopeless {
                who,
                skill,
                difficulty,
            }
            .into());
        }
        self.resolve(Rolled::new(roll, Consequence::Promotion(rank)))
    }

    pub fn finish_promotion(&mut self, who: CharacterId, rank: Rank, passed: bool) -> RuleResult {
        if passed {
            self.get_mut(who)?.detective.career.set_rank(rank);
            self.emit(CareerEvent::Promoted { who, rank });
        } else {
            self.emit(CareerEvent::TurnedDown);
        }
        Ok(())
    }

    pub fn demote(&mut self, who: CharacterId) -> RuleResult {
        can_act::need_alive(self.campaign, who)?;
        let career = &mut self.get_mut(who)?.detective.career;
        let rank = career.rank.below().ok_or(CareerError::AtTheBottom(who))?;
        let failed = career.failed;
        let needed = career.rank.cases_needed();
        if failed < needed {
            return Err(CareerError::TooFewFailures {
                who,
                failed,
                needed,
            }
            .into());
        }
        career.set_rank(rank);
        self.emit(CareerEvent::Demoted { who, rank });
        self.add_stress(who, StressCause::Demotion)
    }

    /// Teaches a character a knack for one Noir Point. An NPC needs neither the point nor the
    /// skill.
    pub fn learn(&mut self, who: CharacterId, knack: AnyKnack) -> RuleResult {
        let character = self.get(who)?;
        let sheet = &character.detective;
        let pays = !character.is_npc();
        let level = sheet.level(knack.skill());
        if pays && level < knack.level() {
            return Err(CareerError::SkillTooLow { who, knack, level }.into());
        } else if pays && sheet.career.noir_points == 0 {
            return Err(CareerError::NoNoirPoint(who).into());
        } else if let Some(case) = self.campaign.case_of(character) {
            return Err(CareerError::CaseOpen(case.title().clone()).into());
        } else if sheet.knacks.knows(&knack) {
            return Err(CareerError::KnowsAlready(who, knack).into());
        }
        let sheet = &mut self.get_mut(who)?.detective;
        sheet.career.noir_points -= u32::from(pays);
        sheet.knacks.learn(knack.clone());
        let noir_points = sheet.career.noir_points;
        self.emit(CareerEvent::Learnt {
            who,
            knack,
            noir_points,
        });
        Ok(())
    }

    pub fn use_knack(&mut self, who: CharacterId, knack: AnyKnack) -> RuleResult {
        if !self.get(who)?.detective.knacks.knows(&knack) {
            return Err(CareerError::NotLearnt(who, knack).into());
        }
        self.emit(CareerEvent::UsedKnack { who, knack });
        Ok(())
    }
}
