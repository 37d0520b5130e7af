//! This module collects the penalties and bonuses that apply to a character's skill rolls.

use super::{Sheet, clock::Span, knack::Knack, skill::Skill, substance::DoseEffect};
use crate::rules::{
    character::Character,
    modifiers::{Cause, Modifiers},
};

impl Sheet {
    /// Returns the penalties for stress, lost sleep, hunger and thirst. Substances and withdrawal
    /// are left out, because they do not affect a check against addiction.
    pub fn base_penalties(&self) -> Modifiers {
        let tired = if self.habits.alert_left > Span::NONE {
            0
        } else {
            self.sleep.penalty
        };
        Modifiers::default()
            .with_penalty(Cause::Stress, self.stress.penalty())
            .with_penalty(Cause::LostSleep, tired)
            .with_penalty(Cause::Hunger, self.food.missed)
            .with_penalty(Cause::Thirst, self.drink.missed)
    }

    fn with_substances(&self, skill: Option<Skill>) -> Modifiers {
        self.habits
            .each
            .iter()
            .fold(self.base_penalties(), |modifiers, (&substance, habit)| {
                let each = match substance.effect() {
                    DoseEffect::AllRolls(each) => each,
                    DoseEffect::Dulls(skills) => {
                        skill.is_some_and(|skill| skills.contains(&skill)).into()
                    }
                    DoseEffect::Capacity(_) => 0,
                };
                modifiers
                    .with_penalty(Cause::Dose(substance), each * habit.doses(substance))
                    .with_penalty(Cause::Withdrawal(substance), each * habit.withdrawal())
            })
    }

    /// Returns the penalties that apply to every skill.
    pub fn penalties(&self) -> Modifiers {
        self.with_substances(None)
    }

    pub fn modifiers_for(&self, skill: Skill) -> Modifiers {
        let has = |knack: Knack| knack.skill() == skill && self.knacks.has(knack);
        let modifiers = if has(Knack::PokerFace) {
            Modifiers::default()
        } else {
            self.with_substances(Some(skill))
        };
        let own: i32 = self
            .knacks
            .own
            .iter()
            .filter(|own| own.skill == skill)
            .map(|own| own.bonus)
            .sum();
        modifiers.with(Cause::Knack, own + i32::from(has(Knack::EasySmile)))
    }
}

impl Character {
    /// Adds the penalty for a story-game wound to `modifiers`, for a campaign that plays both
    /// games.
    pub fn with_wound(&self, skill: Skill, modifiers: Modifiers) -> Modifiers {
        let has_poker_face = skill == Skill::Lie && self.detective.knacks.has(Knack::PokerFace);
        match self
            .story
            .wounds
            .known
            .penalty_on(skill.is_bodily())
            .filter(|_| !has_poker_face)
        {
            Some((severity, penalty)) => modifiers.with_penalty(Cause::Wound(severity), penalty),
            None => modifiers,
        }
    }
}

crate::text::vocabulary::vocabulary! {
    /// What a character can do at once to lift a penalty.
    pub enum Cure {
        Doctor = "Doctor",
        Sleep = "Sleep",
        Relax = "Relax",
        Eat = "Eat",
        Drink = "Drink",
    }
}
