//! This module applies the detective game's injuries, and the stress that the bot adds
//! automatically.

use crate::{
    referee::{
        counters::{InjuryCount, StressCount},
        prelude::*,
        story::violence::ViolenceEvent,
    },
    rules::detective::{
        check::Outcome,
        injury::{Damage, InjuryResult},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HarmEvent {
    /// A character was harmed without a roll. `feet` is the height, if the cause was a fall.
    Mishap {
        feet: Option<u32>,
    },
    Unhurt(CharacterId),
    Hurt {
        who: CharacterId,
        damage: Damage,
        fate: InjuryResult,
        injuries: InjuryCount,
    },
    Stressed {
        who: CharacterId,
        by: StressCause,
        stress: StressCount,
    },
}

/// The reason why the bot gives a character a point of stress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StressCause {
    Killing,
    Shooting,
    KnockedOut,
    HostageHurt,
    QuarryLost,
    /// A plea or a round of a chase was a success at a cost.
    SuccessAtACost,
    CriminalLetGo,
    CaseFailed,
    Demotion,
}

impl Referee<'_> {
    pub fn injure(&mut self, who: CharacterId, damage: Damage, feet: Option<u32>) -> RuleResult {
        self.emit(HarmEvent::Mishap { feet });
        if damage.points == 0 {
            self.emit(HarmEvent::Unhurt(who));
        } else {
            self.hurt(who, damage, self.place().is_fighting(who))?;
        }
        Ok(())
    }

    pub(super) fn hurt(
        &mut self,
        who: CharacterId,
        damage: Damage,
        in_fight: bool,
    ) -> RuleResult<InjuryResult> {
        if self.campaign.scenes.in_flashback(who) {
            self.emit(ViolenceEvent::HurtInFlashback(who));
            return Ok(InjuryResult::Hurt);
        }
        self.campaign.mark_scene_eventful(who);
        let character = self.get_mut(who)?;
        let fate = character.injure(damage);
        let injuries = InjuryCount::of(character);
        self.emit(HarmEvent::Hurt {
            who,
            damage,
            fate,
            injuries,
        });
        if fate == InjuryResult::KnockedOut && in_fight {
            self.add_stress(who, StressCause::KnockedOut)?;
        }
        Ok(fate)
    }

    /// Gives the roller a point of stress if the roll was a success at a cost.
    pub(super) fn stress_if_costly(&mut self, roll: &Roll) -> RuleResult {
        match roll {
            Roll::Check(throw, difficulty)
                if throw.outcome(*difficulty) == Outcome::SuccessAtACost =>
            {
                throw.who.map_or(Ok(()), |who| {
                    self.add_stress(who, StressCause::SuccessAtACost)
                })
            }
            _ => Ok(()),
        }
    }

    /// Gives a living player's character a point of stress. NPCs take none, and what happens in a
    /// Flashback causes none.
    pub fn add_stress(&mut self, who: CharacterId, by: StressCause) -> RuleResult {
        let is_past = self.campaign.scenes.in_flashback(who)
            && !matches!(by, StressCause::CaseFailed | StressCause::Demotion);
        let character = self.get_mut(who)?;
        if !character.is_npc() && !character.dead && !is_past {
            character.detective.stress.add(1);
            let stress = StressCount::of(character);
            self.emit(HarmEvent::Stressed { who, by, stress });
        }
        Ok(())
    }
}
