//! This module holds the rules that link the two games when a campaign plays both: how wounds
//! affect skill rolls, and the Intimacy Point (IP) that a dying character pays for each roll.

use super::{
    dice_pool::RollOptions,
    story::violence::{ViolenceError, ViolenceEvent},
};
use crate::{
    referee::prelude::*,
    rules::{Rules, modifiers::Modifiers, subject::Subject},
};

pub fn plays_both(campaign: &Campaign) -> bool {
    campaign.settings.rules == Rules::Both
}

/// Returns the bonuses and penalties on a skill roll. They include the story game's wounds if the
/// campaign plays both games.
pub fn modifiers_for(campaign: &Campaign, character: &Character, skill: Skill) -> Modifiers {
    let modifiers = character.detective.modifiers_for(skill);
    if plays_both(campaign) {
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

    /// Charges a dying character one IP for a roll that they start, and returns whether it did.
    /// Fails if they have no IP, or if the roll needs bodily strength.
    pub(super) fn pay_if_dying(&mut self, who: CharacterId, subject: Subject) -> RuleResult<bool> {
        let is_bodily = match subject {
            Subject::Skill(_) if !plays_both(self.campaign) => return Ok(false),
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

    /// Charges a dying character for a skill roll that they start, and returns the options with
    /// `paid` set accordingly. Do not call this for a defender's roll, which is free.
    pub(super) fn pay_for_skill(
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
