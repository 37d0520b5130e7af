//! This module tracks a character's use of each substance, from single doses to addiction,
//! withdrawal and quitting.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Sheet,
    clock::{Span, Time},
    skill::Skill,
    substance::{AddictionTimer, DoseEffect, Substance},
    throw::{PenaltyMode, Throw},
};
use crate::rules::{character::Character, dice::Dice};

const DAYS_IN_A_MONTH: u32 = 30;
const SHORTEST_TIMER_DAYS: u32 = 7;
pub const CUPS_A_DAY: u32 = 4;

/// This says how close a character is to being addicted to one substance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HabitStage {
    #[default]
    Free,
    /// A timer of `days` days is running. When it runs out, a Health check is due if the substance
    /// was `used` in that time.
    Timing { days: u32, left: Span, used: bool },
    /// An illegal drug counts uses instead of time. A Health check is due when the count reaches
    /// the drug's limit.
    Counting { uses: u32 },
    Addicted {
        withdrawing: bool,
        quitting: Option<Quitting>,
    },
}

/// This tracks an attempt to quit. Each week in which the substance is not `used` brings a Health
/// check, and enough `passes` end the addiction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quitting {
    pub passes: u32,
    pub week_left: Span,
    pub used: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habit {
    /// This is the time until the last dose wears off. Doses wear off one after another.
    pub effect_left: Span,
    /// A dose of tobacco is two cigarettes. This is true if only the first has been smoked.
    pub odd_one: bool,
    /// This counts uses towards removing 1 stress, which takes as many uses as the Health level.
    pub toward_relief: u32,
    pub hold: HabitStage,
}

/// This is the kind of Health check that falls due when a habit's timer runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DueCheck {
    Addiction,
    Quitting,
}

impl Habit {
    pub fn doses(&self, substance: Substance) -> u32 {
        self.effect_left.div_ceil(substance.lasts())
    }

    pub fn is_addicted(&self) -> bool {
        matches!(self.hold, HabitStage::Addicted { .. })
    }

    /// Returns the strength of withdrawal in doses, which is 2 during withdrawal and otherwise 0.
    pub fn withdrawal(&self) -> u32 {
        2 * u32::from(matches!(
            self.hold,
            HabitStage::Addicted {
                withdrawing: true,
                ..
            }
        ))
    }

    /// Returns the time until the addiction timer or the week of quitting ends, if either is
    /// running.
    pub fn next_due(&self) -> Option<Span> {
        match self.hold {
            HabitStage::Timing { left, .. }
            | HabitStage::Addicted {
                quitting: Some(Quitting {
                    week_left: left, ..
                }),
                ..
            } => Some(left),
            _ => None,
        }
    }

    /// Lets time pass, and returns any Health check that falls due. `span` must not be longer than
    /// [`Self::next_due`].
    pub fn elapse(&mut self, span: Span) -> Option<DueCheck> {
        self.effect_left = self.effect_left - span;
        match &mut self.hold {
            HabitStage::Timing { left, .. }
            | HabitStage::Addicted {
                quitting: Some(Quitting {
                    week_left: left, ..
                }),
                ..
            } if *left > span => *left = *left - span,
            HabitStage::Timing { used: true, .. } => return Some(DueCheck::Addiction),
            HabitStage::Timing { .. } => self.hold = HabitStage::Free,
            HabitStage::Addicted {
                quitting: Some(quitting),
                ..
            } => {
                quitting.week_left = Span::WEEK;
                return (!std::mem::take(&mut quitting.used)).then_some(DueCheck::Quitting);
            }
            _ => {}
        }
        None
    }

    /// Applies the result of a Health check against addiction. A failure makes the character an
    /// addict, and a pass halves the timer. [`Sheet::consume`] has already reset a drug's count of
    /// uses.
    pub fn apply_check(&mut self, passed: bool) {
        if !passed {
            self.hold = HabitStage::Addicted {
                withdrawing: false,
                quitting: None,
            };
        } else if let HabitStage::Timing { days, .. } = self.hold {
            let days = days.div_ceil(2).max(SHORTEST_TIMER_DAYS);
            self.hold = HabitStage::Timing {
                days,
                left: Span::days(days),
                used: false,
            };
        }
    }

    /// Counts a passed weekly check towards quitting, and returns whether that ends the addiction.
    pub fn pass_a_week(&mut self, substance: Substance) -> bool {
        let HabitStage::Addicted {
            quitting: Some(quitting),
            ..
        } = &mut self.hold
        else {
            return false;
        };
        quitting.passes += 1;
        let kicked = quitting.passes >= substance.passes_to_quit();
        if kicked {
            self.hold = HabitStage::Free;
        }
        kicked
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    /// This has an entry for every substance that the character has ever used.
    pub each: BTreeMap<Substance, Habit>,
    /// Coffee cancels the sleep penalty for this much longer.
    pub alert_left: Span,
    /// This holds the [`Time::day`] of the last cup of coffee, and how many cups counted on that
    /// day.
    pub cups: (i64, u32),
}

/// This reports the effects of using a substance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoseResult {
    /// This much stress was removed.
    pub relieved: u32,
    /// The caller must roll this many Health checks against addiction.
    pub checks: u32,
    pub ended_withdrawal: bool,
    pub cups_that_helped: u32,
}

impl Habits {
    pub fn capacity_lost(&self) -> u32 {
        let lost = |substance: Substance, doses| match substance.effect() {
            DoseEffect::Capacity(each) => each * doses,
            _ => 0,
        };
        let smoked: u32 = self
            .each
            .iter()
            .map(|(&it, habit)| lost(it, habit.doses(it)))
            .sum();
        smoked
            + self
                .each
                .keys()
                .map(|&it| lost(it, self.withdrawal(it)))
                .sum::<u32>()
    }

    /// Returns the strength of withdrawal from `substance`, in doses. All tobacco is one addiction,
    /// so only the strongest brand counts.
    pub fn withdrawal(&self, substance: Substance) -> u32 {
        let strength = |it: &Substance| {
            if let DoseEffect::Capacity(each) = it.effect() {
                each
            } else {
                0
            }
        };
        let craved = self
            .each
            .iter()
            .filter(|(it, habit)| it.is_tobacco() && habit.withdrawal() > 0);
        let counts = !substance.is_tobacco()
            || craved.map(|(it, _)| *it).max_by_key(strength) == Some(substance);
        self.each
            .get(&substance)
            .filter(|_| counts)
            .map_or(0, Habit::withdrawal)
    }

    /// Starts withdrawal for every addiction. This happens at noon each day.
    pub fn start_withdrawal(&mut self) {
        for habit in self.each.values_mut() {
            if let HabitStage::Addicted { withdrawing, .. } = &mut habit.hold {
                *withdrawing = true;
            }
        }
    }

    /// Clears the progress towards stress relief, and any half dose of tobacco, after a night's
    /// sleep.
    pub fn reset_counts(&mut self) {
        self.each
            .values_mut()
            .for_each(|habit| (habit.toward_relief, habit.odd_one) = (0, false));
    }
}

impl Sheet {
    /// Uses `substance` `count` times. For tobacco, `count` is the number of cigarettes.
    pub fn consume(&mut self, substance: Substance, count: u32, now: Time) -> DoseResult {
        let health = self.level(Skill::Health);
        let mut taken = DoseResult::default();
        let habit = self.habits.each.entry(substance).or_default();
        let mut doses = count;
        if substance.is_tobacco() {
            let cigarettes = count + u32::from(habit.odd_one);
            doses = cigarettes / 2;
            habit.odd_one = cigarettes % 2 == 1;
        }
        habit.effect_left = habit.effect_left + substance.lasts().times(doses);
        match (&mut habit.hold, substance.timer()) {
            (HabitStage::Addicted { .. }, _) => {}
            (HabitStage::Timing { used, .. }, _) => *used = true,
            (hold, AddictionTimer::Months(months)) => {
                let days = months * DAYS_IN_A_MONTH;
                *hold = HabitStage::Timing {
                    days,
                    left: Span::days(days),
                    used: true,
                };
            }
            (hold, AddictionTimer::Uses(limit)) => {
                let uses = count
                    + if let HabitStage::Counting { uses } = *hold {
                        uses
                    } else {
                        0
                    };
                taken.checks = uses / limit;
                *hold = HabitStage::Counting { uses: uses % limit };
            }
        }
        if substance == Substance::Caffeine {
            let before = if self.habits.cups.0 == now.day() {
                self.habits.cups.1
            } else {
                0
            };
            taken.cups_that_helped = count.min(CUPS_A_DAY.saturating_sub(before));
            self.habits.cups = (now.day(), before + taken.cups_that_helped);
            self.habits.alert_left = self.habits.alert_left + Span::hours(taken.cups_that_helped);
        } else {
            let counted = habit.toward_relief + count;
            habit.toward_relief = counted % health;
            taken.relieved = self.stress.remove(counted / health);
        }
        for (_, habit) in self
            .habits
            .each
            .iter_mut()
            .filter(|(habit, _)| substance.satisfies(**habit))
        {
            if let HabitStage::Addicted {
                withdrawing,
                quitting,
            } = &mut habit.hold
            {
                taken.ended_withdrawal |= std::mem::take(withdrawing);
                quitting
                    .iter_mut()
                    .for_each(|quitting| quitting.used = true);
            }
        }
        self.update_winded();
        taken
    }
}

impl Character {
    /// Rolls Health for a check against addiction, or for a weekly check towards quitting.
    pub fn roll_resistance(
        &self,
        penalties: PenaltyMode,
        wounds_apply: bool,
        dice: &mut dyn Dice,
    ) -> Throw {
        let modifiers = self.detective.base_penalties();
        let throw = Throw {
            who: Some(self.id),
            skill: Some(Skill::Health),
            modifiers: if wounds_apply {
                self.with_wound(Skill::Health, modifiers)
            } else {
                modifiers
            },
            penalties,
            ..Throw::default()
        };
        Throw {
            faces: dice.faces(throw.pool(self.detective.level(Skill::Health))),
            ..throw
        }
    }

    /// Applies the result of a check against addiction. A player's character who fails gains 1
    /// stress.
    pub fn apply_addiction_check(&mut self, substance: Substance, passed: bool) {
        self.detective
            .habits
            .each
            .entry(substance)
            .or_default()
            .apply_check(passed);
        self.detective
            .stress
            .add((!passed && !self.is_npc()).into());
    }
}

#[cfg(test)]
mod tests {
    use super::{Substance::*, *};
    use crate::rules::detective::stress::Stress;

    fn sheet(health: u32) -> Sheet {
        let mut sheet = Sheet {
            stress: Stress(2),
            ..Sheet::default()
        };
        sheet.skills.set(Skill::Health, health);
        sheet
    }

    fn habit(sheet: &mut Sheet, substance: Substance) -> &mut Habit {
        sheet.habits.each.get_mut(&substance).unwrap()
    }

    #[test]
    fn doses_add_up_and_wear_off_one_after_another() {
        let mut sam = sheet(4);
        sam.consume(Beer, 3, Time::default());
        let hourly = [(); 4].map(|()| {
            let penalties =
                [Skill::Drive, Skill::Shoot].map(|skill| sam.modifiers_for(skill).total());
            habit(&mut sam, Beer).elapse(Span::HOUR);
            penalties
        });
        assert_eq!(hourly, [[-3, 0], [-2, 0], [-1, 0], [0, 0]]);
    }

    #[test]
    fn uses_equal_to_health_remove_one_stress_counted_by_substance_until_sleep() {
        let mut sam = sheet(3);
        let now = Time::default();
        assert_eq!(
            [(Beer, 2), (Whiskey, 2), (Caffeine, 3), (Beer, 1)]
                .map(|(it, count)| sam.consume(it, count, now).relieved),
            [0, 0, 0, 1]
        );
        sam.sleep_for(Span::hours(8));
        assert_eq!(sam.consume(Whiskey, 1, now).relieved, 0);
    }

    #[test]
    fn tobacco_lowers_capacity_by_the_pair_and_knocks_out_only_with_an_injury() {
        let mut sam = Character {
            detective: sheet(3),
            ..Default::default()
        };
        sam.detective.injuries.count = 3;
        let capacities = [1, 1, 4].map(|count| {
            sam.detective.consume(Murad, count, Time::default());
            sam.detective.capacity()
        });
        assert_eq!(
            (
                capacities,
                sam.is_unconscious(),
                sam.detective.lethal_injuries()
            ),
            ([5, 3, 1], false, 15)
        );
        sam.injure(crate::rules::detective::injury::Damage::HIT);
        assert!(sam.is_unconscious());
        habit(&mut sam.detective, Murad).elapse(Span::hours(3));
        assert!(!sam.is_unconscious());
    }

    #[test]
    fn coffee_lifts_the_sleep_penalty_four_times_a_day() {
        let mut sam = sheet(2);
        let now = Time::default();
        sam.sleep.penalty = 2;
        assert_eq!(
            [now, now, now + Span::DAY].map(|at| sam.consume(Caffeine, 3, at).cups_that_helped),
            [3, 1, 3]
        );
        assert_eq!(sam.penalties().total(), 0);
    }

    #[test]
    fn a_pass_halves_the_timer_down_to_a_week_and_abstaining_ends_it() {
        let mut sam = sheet(3);
        let lengths = [(); 5].map(|()| {
            sam.consume(Yorkshire, 1, Time::default());
            let habit = habit(&mut sam, Yorkshire);
            let length = habit.next_due().unwrap();
            assert_eq!(habit.elapse(length), Some(DueCheck::Addiction));
            habit.apply_check(true);
            length.div_floor(Span::DAY)
        });
        assert_eq!(lengths, [30, 15, 8, 7, 7]);
        let habit = habit(&mut sam, Yorkshire);
        assert_eq!(
            (habit.elapse(Span::WEEK), habit.hold),
            (None, HabitStage::Free)
        );
    }

    #[test]
    fn a_drugs_check_comes_with_the_use_that_reaches_its_count() {
        let mut sam = sheet(3);
        assert_eq!(
            [2, 1, 2, 4].map(|count| sam.consume(Morphine, count, Time::default()).checks),
            [0, 1, 0, 2]
        );
    }

    #[test]
    fn withdrawal_is_two_doses_from_noon_and_any_cigarette_ends_it() {
        let mut sam = sheet(5);
        sam.habits.each.entry(Kent).or_default().apply_check(false);
        sam.habits.start_withdrawal();
        sam.habits.start_withdrawal();
        assert_eq!(sam.capacity(), 5);
        assert!(sam.consume(Murad, 1, Time::default()).ended_withdrawal);
        assert_eq!(sam.capacity(), 7);
    }

    #[test]
    fn a_week_with_a_use_has_no_roll() {
        let mut sam = sheet(3);
        let quitting = Some(Quitting {
            passes: 0,
            week_left: Span::WEEK,
            used: false,
        });
        sam.habits.each.entry(Cocaine).or_default().hold = HabitStage::Addicted {
            withdrawing: true,
            quitting,
        };
        assert_eq!(
            sam.base_penalties().total(),
            0,
            "withdrawal does not weigh on these rolls"
        );
        sam.consume(Cocaine, 1, Time::default());
        let habit = habit(&mut sam, Cocaine);
        assert_eq!(
            [(); 2].map(|()| habit.elapse(Span::WEEK)),
            [None, Some(DueCheck::Quitting)]
        );
        assert_eq!(
            [(); 4].map(|()| habit.pass_a_week(Cocaine)),
            [false, false, false, true]
        );
    }
}
