//! This module lists the penalties on a character's sheet, and says how each can be removed.

use super::time;
use crate::{
    rules::{
        detective::{
            Sheet,
            clock::Span,
            habit::{Habit, HabitStage},
            penalty::Cure,
            substance::{AddictionTimer, DoseEffect, Substance},
        },
        modifiers::Cause,
    },
    views::{prelude::*, roll},
};

pub fn effect(substance: Substance, doses: u32) -> String {
    match substance.effect() {
        DoseEffect::Dulls([one, other]) => format!("-{doses} to {one} and {other}"),
        DoseEffect::Capacity(each) => format!("-{} capacity", each * doses),
        DoseEffect::AllRolls(each) => format!("-{} to all rolls", each * doses),
    }
}

pub fn timer(substance: Substance) -> String {
    match substance.timer() {
        AddictionTimer::Months(months) => counted(months, "month", "months"),
        AddictionTimer::Uses(uses) => counted(uses, "use", "uses"),
    }
}

/// Returns a row for each problem that a single command can cure, paired with that cure. The row
/// names the problem, and says in small print how it is cured.
pub fn curable(character: &Character) -> Vec<(Cure, Blocks)> {
    let sheet = &character.detective;
    let mut rows = Vec::new();
    let mut add =
        |cure, what: Line, how: Line| rows.push((cure, Blocks::from(what).and([small(how)])));
    let injuries = &sheet.injuries;
    if injuries.treated {
        add(
            Cure::Sleep,
            text!("Seen by a doctor"),
            text!("A full night heals everything"),
        );
    } else if !injuries.lasting.is_empty() {
        add(
            Cure::Doctor,
            text!("In need of a doctor"),
            text!("Nothing heals until then"),
        );
    } else if injuries.count > 0 && sheet.sleep.penalty == 0 {
        add(
            Cure::Sleep,
            text!("Hurt"),
            text!("6 hours heal half of Health"),
        );
    }
    for &(cause, amount) in sheet.base_penalties().parts() {
        let (cure, how) = match cause {
            Cause::Stress => (Cure::Relax, text!("2 hours take off 1 stress")),
            Cause::LostSleep => (
                Cure::Sleep,
                text!("7 hours remove up to six, and a `/nap` one"),
            ),
            Cause::Hunger => (Cure::Eat, text!("A meal clears it")),
            _ => (Cure::Drink, text!("A drink clears it")),
        };
        add(
            cure,
            text!("**{}** from {}", amount, roll::cause(cause)),
            how,
        );
    }
    rows
}

/// Lists the effects that get no cure button: coffee, severe deprivation, doses, addictions and
/// withdrawal.
pub fn other_effects(sheet: &Sheet) -> Vec<Line> {
    let mut lines = Vec::new();
    if sheet.habits.alert_left > Span::NONE && sheet.sleep.penalty > 0 {
        lines.push(text!(
            "Coffee holds off -{} from lost sleep for {}",
            sheet.sleep.penalty,
            time::span(sheet.habits.alert_left)
        ));
    }
    if sheet.deprivation() * 2 >= sheet.lethal_injuries() {
        lines.push(text!(
            "**Deprivation {}/{}**: reaching the limit kills",
            sheet.deprivation(),
            sheet.lethal_injuries()
        ));
    }
    for (&substance, it) in &sheet.habits.each {
        lines.extend(habit(substance, it));
        if let doses @ 1.. = sheet.habits.withdrawal(substance) {
            lines.push(text!(
                "{} from {} withdrawal: it lasts until the next `/use`",
                effect(substance, doses),
                substance
            ));
        }
    }
    lines
}

pub fn habit(substance: Substance, habit: &Habit) -> Vec<Line> {
    let mut lines = Vec::new();
    if let doses @ 1.. = habit.doses(substance) {
        lines.push(text!(
            "{} from {}: it wears off over {}",
            effect(substance, doses),
            substance,
            time::span(habit.effect_left)
        ));
    }
    lines.extend(match habit.hold {
        HabitStage::Free | HabitStage::Counting { uses: 0 } => None,
        HabitStage::Timing {
            left, used: true, ..
        } => Some(text!(
            "{}: a Health check against addiction in {}",
            substance,
            counted(left.div_ceil(Span::DAY), "day", "days")
        )),
        HabitStage::Timing { left, .. } => Some(text!(
            "{}: clear after {} without it",
            substance,
            counted(left.div_ceil(Span::DAY), "day", "days")
        )),
        HabitStage::Counting { uses } => Some(text!(
            "{}: {} of {} before a Health check",
            substance,
            uses,
            timer(substance)
        )),
        HabitStage::Addicted { quitting: None, .. } => Some(text!(
            "**Addicted to {}**: `/kick-habit` starts quitting",
            substance
        )),
        HabitStage::Addicted {
            quitting: Some(quitting),
            ..
        } => Some(text!(
            "**Addicted to {}**: quitting, with {} of {} weekly checks passed",
            substance,
            quitting.passes,
            substance.passes_to_quit()
        )),
    });
    lines
}
