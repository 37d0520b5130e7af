//! This module handles taking a substance, the Health checks against addiction, and quitting.

use crate::{
    referee::{both_games, counters::StressCount, pending_roll::NextRoll, prelude::*},
    rules::detective::{
        clock::Span,
        habit::{DoseResult, Habit, HabitStage, Quitting},
        prices::DRINKS,
        substance::Substance,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum HabitEvent {
    Uses {
        who: CharacterId,
        substance: Substance,
        count: u32,
    },
    Dosed(Dosed),
    Addicted {
        who: CharacterId,
        substance: Substance,
        stress: StressCount,
    },
    Resisted(CharacterId),
    Quitting {
        who: CharacterId,
        substance: Substance,
    },
}

/// The effects that taking a substance had on a character.
#[derive(Clone, Debug, PartialEq)]
pub struct Dosed {
    pub who: CharacterId,
    pub substance: Substance,
    pub dose: DoseResult,
    pub habit: Habit,
    pub stress: StressCount,
    /// If a tired character drank coffee, this is how long their sleep penalty is lifted.
    pub alert: Option<Span>,
    /// The character has no other habit on record, and their Health is too low to pass any check
    /// against addiction, so the player is warned.
    pub cannot_resist: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HabitError {
    QuittingAlready(CharacterId, Substance),
    NotAddicted(CharacterId, Substance),
}

impl Referee<'_> {
    pub fn use_substance(
        &mut self,
        who: CharacterId,
        substance: Substance,
        count: u32,
    ) -> RuleResult {
        self.emit(HabitEvent::Uses {
            who,
            substance,
            count,
        });
        if let Some(item) = DRINKS
            .iter()
            .find(|item| item.substance() == Some(substance))
        {
            self.get_mut(who)?
                .detective
                .give_up(&Name::clipped(item.name()), count);
        }
        self.dose(who, substance, count)
    }

    pub(super) fn dose(
        &mut self,
        who: CharacterId,
        substance: Substance,
        count: u32,
    ) -> RuleResult {
        let now = self.campaign.clock;
        let character = self.get_mut(who)?;
        let is_first = character.detective.habits.each.is_empty();
        let dose = character.detective.consume(substance, count, now);
        let sheet = &character.detective;
        let dosed = Dosed {
            who,
            substance,
            dose,
            habit: sheet
                .habits
                .each
                .get(&substance)
                .copied()
                .unwrap_or_default(),
            stress: StressCount::of(character),
            alert: (substance == Substance::Caffeine && sheet.sleep.penalty > 0)
                .then_some(sheet.habits.alert_left),
            cannot_resist: is_first && sheet.level(Skill::Health) == 1,
        };
        self.emit(HabitEvent::Dosed(dosed));
        let check = self.health_check(who, substance, dose.checks)?;
        self.resolve(check)
    }

    /// Rolls the first of `due` checks against addiction. Each pass leads to the next check.
    fn health_check(&mut self, who: CharacterId, substance: Substance, due: u32) -> NextRoll {
        let Some(more) = due.checked_sub(1) else {
            return Ok(None);
        };
        let throw = self.campaign.get(who)?.roll_resistance(
            self.campaign.settings.penalties,
            both_games::plays_both(self.campaign),
            self.dice,
        );
        Ok(Some(Rolled::new(
            Roll::Check(throw, substance.health_check()),
            Consequence::Addiction { substance, more },
        )))
    }

    /// Applies the result of a check against addiction. After a pass, it rolls the next of the
    /// `more` checks that are still due.
    pub fn finish_health_check(
        &mut self,
        who: CharacterId,
        substance: Substance,
        passed: bool,
        more: u32,
    ) -> NextRoll {
        let character = self.get_mut(who)?;
        character.apply_addiction_check(substance, passed);
        if !passed {
            let stress = StressCount::of(character);
            self.emit(HabitEvent::Addicted {
                who,
                substance,
                stress,
            });
            return Ok(None);
        }
        self.emit(HabitEvent::Resisted(who));
        self.health_check(who, substance, more)
    }

    pub fn start_quitting(&mut self, who: CharacterId, substance: Substance) -> RuleResult {
        match self
            .get_mut(who)?
            .detective
            .habits
            .each
            .get_mut(&substance)
            .map(|habit| &mut habit.hold)
        {
            Some(HabitStage::Addicted {
                quitting: Some(_), ..
            }) => {
                return Err(HabitError::QuittingAlready(who, substance).into());
            }
            Some(HabitStage::Addicted { quitting, .. }) => {
                *quitting = Some(Quitting {
                    passes: 0,
                    week_left: Span::WEEK,
                    used: false,
                })
            }
            _ => return Err(HabitError::NotAddicted(who, substance).into()),
        }
        self.emit(HabitEvent::Quitting { who, substance });
        Ok(())
    }
}
