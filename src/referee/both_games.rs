//! Both games at one table: what a wound does to a skill, and what the dying pay to try anything.

use super::{
    Referee, RuleResult,
    dice_pool::RollOptions,
    story::violence::{ViolenceError, ViolenceEvent},
};
use crate::{
    campaign::Campaign,
    ids::CharacterId,
    rules::{
        Rules, character::Character, detective::skill::Skill, modifiers::Modifiers,
        subject::Subject,
    },
};

pub fn is_shared(campaign: &Campaign) -> bool {
    campaign.settings.rules == Rules::Both
}

/// All that the sheets add to a skill roll, or take from it.
pub fn modifiers_for(campaign: &Campaign, character: &Character, skill: Skill) -> Modifiers {
    let modifiers = character.detective.modifiers_for(skill);
    if is_shared(campaign) {
        campaign.as_played(character).with_wound(skill, modifiers)
    } else {
        modifiers
    }
}

impl Referee<'_> {
    pub(super) fn is_dying(&self, who: CharacterId) -> RuleResult<bool> {
        Ok(self
            .campaign
            .as_played(self.get(who)?)
            .story
            .wounds
            .known
            .is_dying())
    }

    /// The dying pay an IP for each roll that they start. Returns whether one was paid.
    pub(super) fn pay_if_dying(&mut self, who: CharacterId, subject: Subject) -> RuleResult<bool> {
        let is_bodily = match subject {
            Subject::Skill(_) if !is_shared(self.campaign) => return Ok(false),
            Subject::Skill(skill) => skill.is_bodily(),
            Subject::Ability(ability) => ability.is_bodily(),
        };
        if !self.is_dying(who)? {
            return Ok(false);
        } else if is_bodily {
            return Err(ViolenceError::NoStrength(who, subject).into());
        }
        let point = *self
            .get(who)?
            .story
            .intimacy
            .spendable(true)
            .first()
            .ok_or(ViolenceError::NoIpToPay(who))?;
        let (point, left) = self.spend_ip(who, point)?;
        self.emit(ViolenceEvent::Paid { who, point, left });
        Ok(true)
    }

    /// For a skill roll that `who` starts. Resisting is free.
    pub(super) fn exert(
        &mut self,
        who: CharacterId,
        skill: Skill,
        options: &RollOptions,
    ) -> RuleResult<RollOptions> {
        Ok(RollOptions {
            paid: self.pay_if_dying(who, Subject::Skill(skill))?,
            ..options.clone()
        })
    }
}
