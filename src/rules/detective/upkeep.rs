//! This module applies the passing of game time to characters: their meals, sleep, work, pay, rent
//! and addictions.

use std::collections::BTreeMap;

use super::{
    Sheet,
    check::{Difficulty, Outcome},
    clock::{Shift, Span, Time},
    habit::DueCheck,
    money::Money,
    prices::{DRINKS, Item, MEALS, Prices},
    sleep::RESTFUL_NIGHT,
    substance::Substance,
    throw::{PenaltyMode, Throw},
};
use crate::{
    ids::CharacterId,
    rules::{character::Character, dice::Dice},
    text::vocabulary::vocabulary,
};

const RELIEF_OF_A_DAY_OFF: u32 = 3;

vocabulary! {
    /// With `Auto`, characters eat, drink and sleep by themselves. With `Manual`, only what their
    /// players log counts.
    pub enum Upkeep {
        Auto = "auto",
        Manual = "manual",
    }
}

/// These are the campaign's settings that matter while time passes.
pub struct UpkeepRules<'a> {
    pub upkeep: Upkeep,
    pub prices: &'a Prices,
    pub penalties: PenaltyMode,
    /// This is true if the campaign plays both games, so that story-game wounds affect rolls.
    pub wounds_apply: bool,
    /// This says whether a character has a standing order to spend Detective Dice. The clock cannot
    /// stop to ask the player.
    pub spends_die: &'a dyn Fn(&Character) -> bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HealthCheck {
    pub substance: Substance,
    pub due: DueCheck,
    pub throw: Throw,
    pub outcome: Outcome,
}

/// This reports what happened to one character that comparing their old and new sheets would not
/// show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UpkeepReport {
    pub pay: Money,
    pub rent: Money,
    pub food: Money,
    pub checks: Vec<HealthCheck>,
    pub starved: bool,
}

pub struct UpkeepResult {
    /// This is the time at which the clock stopped. It stops early if someone dies of deprivation.
    pub reached: Time,
    pub reports: BTreeMap<CharacterId, UpkeepReport>,
}

/// Moves the clock from `from` to `to`. It steps to every full hour and to the end of every habit's
/// timer, so that one long advance has the same result as many short advances.
pub fn advance(
    cast: &mut [&mut Character],
    from: Time,
    to: Time,
    rules: &UpkeepRules,
    dice: &mut dyn Dice,
) -> UpkeepResult {
    let mut doings = vec![UpkeepReport::default(); cast.len()];
    let mut now = from;
    while let Some(left) = to
        .since(now)
        .filter(|&left| left > Span::NONE && !doings.iter().any(|it| it.starved))
    {
        let timers = cast
            .iter()
            .flat_map(|it| it.detective.habits.each.values())
            .filter_map(|habit| habit.next_due());
        let step = timers
            .fold(left.min(now.to_next_hour()), Span::min)
            .max(Span::minutes(1));
        now = now + step;
        for (character, doings) in cast.iter_mut().zip(&mut doings) {
            elapse(character, step, rules, dice, doings);
            if let Some(hour) = now.exact_hour() {
                on_the_hour(character, now, hour, rules, doings);
            }
            character.detective.update_winded();
        }
    }
    UpkeepResult {
        reached: now,
        reports: cast.iter().map(|it| it.id).zip(doings).collect(),
    }
}

fn elapse(
    character: &mut Character,
    step: Span,
    rules: &UpkeepRules,
    dice: &mut dyn Dice,
    report: &mut UpkeepReport,
) {
    let habits = &mut character.detective.habits;
    habits.alert_left = habits.alert_left - step;
    let due: Vec<(Substance, DueCheck)> = habits
        .each
        .iter_mut()
        .filter_map(|(&substance, habit)| Some((substance, habit.elapse(step)?)))
        .collect();
    for (substance, due) in due {
        let throw = roll_health(character, substance.health_check(), rules, dice);
        let outcome = throw.outcome(substance.health_check());
        if due == DueCheck::Addiction {
            character.apply_addiction_check(substance, outcome.passes());
        } else if outcome.passes() {
            character
                .detective
                .habits
                .each
                .entry(substance)
                .or_default()
                .pass_a_week(substance);
        }
        report.checks.push(HealthCheck {
            substance,
            due,
            throw,
            outcome,
        });
    }
}

/// Rolls a Health check. A standing order spends a Detective Die only if that turns a failure into
/// a pass.
fn roll_health(
    character: &mut Character,
    difficulty: Difficulty,
    rules: &UpkeepRules,
    dice: &mut dyn Dice,
) -> Throw {
    let spends = (rules.spends_die)(character);
    let earns = !character.is_npc();
    let throw = character.roll_resistance(rules.penalties, rules.wounds_apply, dice);
    let sheet = &mut character.detective;
    let mut helped = throw.clone();
    helped.spend_detective_die();
    if spends
        && sheet.detective_dice > 0
        && !throw.outcome(difficulty).passes()
        && helped.outcome(difficulty).passes()
    {
        sheet.detective_dice -= 1;
        return helped;
    }
    sheet.detective_dice += u32::from(earns && throw.earns_detective_die(difficulty));
    throw
}

fn on_the_hour(
    character: &mut Character,
    now: Time,
    hour: u32,
    rules: &UpkeepRules,
    report: &mut UpkeepReport,
) {
    let is_npc = character.is_npc();
    let sheet = &mut character.detective;
    let auto = rules.upkeep == Upkeep::Auto;
    let meals = sheet.shift.meal_hours();
    if hour == 12 {
        sheet.habits.start_withdrawal();
    }
    if hour == meals[0] && !std::mem::take(&mut sheet.sleep.slept) {
        if auto || is_npc {
            sheet.sleep_for(RESTFUL_NIGHT);
        } else if !sheet.is_knocked_out() {
            sheet.sleep_for(Span::NONE);
        }
    }
    // An NPC only sleeps. The game does not track their meals, work or rent.
    if is_npc {
        return;
    }
    if hour == sheet.shift.end_hour() {
        if (now - Shift::LENGTH).is_weekday() {
            sheet.stress.add((!sheet.is_knocked_out()).into());
        } else if auto {
            sheet.stress.remove(RELIEF_OF_A_DAY_OFF);
        }
    }
    pay_wages_and_rent(sheet, now, rules.prices, report);
    if meals.contains(&hour) {
        on_meal_time(sheet, now, rules, report);
        if sheet.is_starved() {
            character.die();
            report.starved = true;
        }
    }
}

fn pay_wages_and_rent(sheet: &mut Sheet, now: Time, prices: &Prices, report: &mut UpkeepReport) {
    if now.is_payday() && !sheet.private_investigator {
        let pay = sheet.career.rank.weekly_pay();
        sheet.wallet.record(now, pay, "pay");
        report.pay.0 += pay.0;
    }
    if now.ends_a_month() {
        let rent = prices.of(Item::Rent);
        sheet.stress.add((!sheet.wallet.can_pay(rent)).into());
        sheet.wallet.record(now, -rent, "rent");
        report.rent.0 += rent.0;
    }
}

fn on_meal_time(sheet: &mut Sheet, now: Time, rules: &UpkeepRules, report: &mut UpkeepReport) {
    let is_out = sheet.is_knocked_out();
    for (need, menu) in [
        (&mut sheet.food, &MEALS[..]),
        (&mut sheet.drink, &DRINKS[..]),
    ] {
        match rules.upkeep {
            _ if is_out || need.covers(now) => {}
            Upkeep::Manual => need.missed += 1,
            Upkeep::Auto => {
                let cheapest = menu
                    .iter()
                    .map(|&item| rules.prices.of(item))
                    .min()
                    .unwrap_or_default();
                need.missed = 0;
                sheet.wallet.record_merged(now, -cheapest, "food and drink");
                report.food.0 += cheapest.0;
            }
        }
        need.had = None;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        ids::UserId,
        rules::{
            detective::{
                habit::{HabitStage, Quitting},
                skill::Skill,
            },
            dice::LoadedDice,
            seeded,
        },
        text::vocabulary::Vocabulary,
    };

    fn detective(shift: Shift) -> Character {
        let mut character = Character {
            player: Some(UserId(1)),
            ..Character::default()
        };
        character.detective.shift = shift;
        character.detective.sleep.slept = true;
        character
    }

    fn pass(
        cast: &mut [Character],
        from: Time,
        span: Span,
        upkeep: Upkeep,
        dice: &mut LoadedDice,
    ) -> Time {
        let rules = UpkeepRules {
            upkeep,
            prices: &Prices::default(),
            penalties: PenaltyMode::Faces,
            spends_die: &|_| true,
            wounds_apply: false,
        };
        advance(
            &mut cast.iter_mut().collect::<Vec<_>>(),
            from,
            from + span,
            &rules,
            dice,
        )
        .reached
    }

    fn after(mut character: Character, hours: u32, upkeep: Upkeep) -> Sheet {
        pass(
            std::slice::from_mut(&mut character),
            Time::default(),
            Span::hours(hours),
            upkeep,
            &mut LoadedDice(vec![]),
        );
        character.detective
    }

    #[test]
    fn a_work_day_is_counted_by_the_day_that_its_shift_starts() {
        // Saturday 01:00 ends Friday's swing shift, which adds stress. Saturday 09:00 ends a night
        // shift that starts on Saturday, which is a day off.
        let stress = |shift, hours| after(detective(shift), hours, Upkeep::Auto).stress.0;
        assert_eq!([113, 114].map(|hours| stress(Shift::Swing, hours)), [4, 5]);
        assert_eq!([121, 122].map(|hours| stress(Shift::Night, hours)), [5, 2]);
    }

    #[test]
    fn a_rent_that_overdraws_adds_stress_and_a_private_investigator_has_no_payday() {
        let mut broke = detective(Shift::Day);
        broke.detective.private_investigator = true;
        let [before, then] = [712, 713].map(|hours| after(broke.clone(), hours, Upkeep::Auto));
        assert_eq!(
            (before.wallet.balance, then.wallet.balance),
            (Money(-2700), Money(-7700))
        );
        assert_eq!(then.stress.0, before.stress.0 + 1);
    }

    #[test]
    fn deprivation_kills_and_stops_the_clock() {
        let mut cast = [detective(Shift::Day)];
        let reached = pass(
            &mut cast,
            Time::default(),
            Span::WEEK,
            Upkeep::Manual,
            &mut LoadedDice(vec![]),
        );
        assert_eq!(
            (cast[0].dead, reached),
            (true, Time::default() + Span::hours(25))
        );
    }

    #[test]
    fn the_unconscious_miss_no_meals_or_sleep() {
        let mut out = detective(Shift::Day);
        out.detective.set_knocked_out(true);
        assert_eq!(after(out, 200, Upkeep::Manual).deprivation(), 0);
    }

    #[test]
    fn a_standing_order_spends_a_detective_die_on_a_check_that_the_clock_rolls() {
        let mut cast = [detective(Shift::Day)];
        let sheet = &mut cast[0].detective;
        sheet.skills.set(Skill::Health, 2);
        sheet.detective_dice = 1;
        sheet.habits.each.entry(Substance::Beer).or_default().hold = HabitStage::Timing {
            days: 30,
            left: Span::minutes(5),
            used: true,
        };
        pass(
            &mut cast,
            Time::default(),
            Span::HOUR,
            Upkeep::Auto,
            &mut LoadedDice(vec![3, 1]),
        );
        assert_eq!(
            (
                cast[0].detective.habits.each[&Substance::Beer].is_addicted(),
                cast[0].detective.detective_dice
            ),
            (false, 0)
        );
    }

    fn any_detective() -> impl Strategy<Value = Character> {
        let uses = prop::collection::vec(
            (
                prop::sample::select(Substance::ALL),
                1..5_u32,
                any::<bool>(),
            ),
            0..4,
        );
        (prop::sample::select(Shift::ALL), 1..30_u32, 0..8_u32, uses).prop_map(
            |(shift, health, injuries, uses)| {
                let mut character = detective(shift);
                let sheet = &mut character.detective;
                sheet.skills.set(Skill::Health, health);
                sheet.injuries.count = injuries;
                for (substance, count, addicted) in uses {
                    sheet.consume(substance, count, Time::default());
                    let quitting = Some(Quitting {
                        passes: 0,
                        week_left: Span::minutes(count * 1001),
                        used: false,
                    });
                    if addicted {
                        sheet.habits.each.entry(substance).or_default().hold =
                            HabitStage::Addicted {
                                withdrawing: false,
                                quitting,
                            };
                    }
                }
                character
            },
        )
    }

    proptest! {
            #![proptest_config(seeded(48))]

            #[test]
            fn one_long_step_equals_many_short_ones(
                cast in prop::collection::vec(any_detective(), 1..4),
                steps in prop::collection::vec(prop_oneof![1..300_u32, 1..40_000_u32], 1..20),
                upkeep in prop::sample::select(Upkeep::ALL),
                faces in prop::collection::vec(1..=6_u32, 97),
            ) {
                let dice = || LoadedDice(faces.iter().copied().cycle().take(30_000).collect());
    let mut long = cast.clone();
    let mut short = cast;
    let mut short_dice = dice();
                let reached = pass(&mut long, Time::default(), Span::minutes(steps.iter().sum()), upkeep, &mut dice());
                let mut now = Time::default();
                for minutes in steps {
                    if !short.iter().any(|it| it.dead) {
                        now = pass(&mut short, now, Span::minutes(minutes), upkeep, &mut short_dice);
                    }
                }
                prop_assert_eq!((reached, long), (now, short));
            }
        }
}
