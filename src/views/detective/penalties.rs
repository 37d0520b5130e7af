//! Everything that weighs on a character, and what would lift it.

use super::time;
use crate::{
    rules::{
        character::Character,
        detective::{
            Sheet,
            clock::Span,
            habit::{Habit, Hold},
            substance::{Effect, Substance, Timer},
        },
        modifiers::Cause,
    },
    text::{counted, vocabulary::vocabulary},
    views::{SMALL, roll},
};

pub fn effect(substance: Substance, doses: u32) -> String {
    match substance.effect() {
        Effect::Dulls([one, other]) => format!("-{doses} to {one} and {other}"),
        Effect::Capacity(each) => format!("-{} capacity", each * doses),
        Effect::AllRolls(each) => format!("-{} to all rolls", each * doses),
    }
}

pub fn timer(substance: Substance) -> String {
    match substance.timer() {
        Timer::Months(months) => counted(months, "month", "months"),
        Timer::Uses(uses) => counted(uses, "use", "uses"),
    }
}

vocabulary! {
    pub enum Cure {
        Doctor = "Doctor",
        Sleep = "Sleep",
        Relax = "Relax",
        Eat = "Eat",
        Drink = "Drink",
    }
}

/// Each with what it does, and in small print what its cure does.
pub fn curable(character: &Character) -> Vec<(Cure, String)> {
    let sheet = &character.detective;
    let mut rows = Vec::new();
    let mut add =
        |cure, what: String, how: &str| rows.push((cure, format!("{what}\n{SMALL}{how}")));
    let injuries = &sheet.injuries;
    if injuries.treated {
        add(
            Cure::Sleep,
            "Seen by a doctor".to_owned(),
            "A full night heals everything",
        );
    } else if !injuries.lasting.is_empty() {
        add(
            Cure::Doctor,
            "In need of a doctor".to_owned(),
            "Nothing heals until then",
        );
    } else if injuries.count > 0 && sheet.sleep.penalty == 0 {
        add(
            Cure::Sleep,
            "Hurt".to_owned(),
            "6 hours heal half of Health",
        );
    }
    for &(cause, amount) in sheet.resistance().parts() {
        let (cure, how) = match cause {
            Cause::Stress => (Cure::Relax, "2 hours take off 1 stress"),
            Cause::LostSleep => (Cure::Sleep, "7 hours remove up to six, and a `/nap` one"),
            Cause::Hunger => (Cure::Eat, "A meal clears it"),
            _ => (Cure::Drink, "A drink clears it"),
        };
        add(
            cure,
            format!("**{amount}** from {}", roll::cause(cause)),
            how,
        );
    }
    rows
}

/// What no one press would lift.
pub fn burdens(sheet: &Sheet) -> Vec<String> {
    let mut lines = Vec::new();
    if sheet.habits.alert_left > Span::NONE && sheet.sleep.penalty > 0 {
        lines.push(format!(
            "Coffee holds off -{} from lost sleep for {}",
            sheet.sleep.penalty,
            time::span(sheet.habits.alert_left)
        ));
    }
    if sheet.deprivation() * 2 >= sheet.lethal_injuries() {
        lines.push(format!(
            "**Deprivation {}/{}**: reaching the limit kills",
            sheet.deprivation(),
            sheet.lethal_injuries()
        ));
    }
    for (&substance, it) in &sheet.habits.each {
        lines.extend(habit(substance, it));
        if let doses @ 1.. = sheet.habits.withdrawal(substance) {
            lines.push(format!(
                "{} from {substance} withdrawal: it lasts until the next `/use`",
                effect(substance, doses)
            ));
        }
    }
    lines
}

pub fn habit(substance: Substance, habit: &Habit) -> Vec<String> {
    let mut lines = Vec::new();
    if let doses @ 1.. = habit.doses(substance) {
        lines.push(format!(
            "{} from {substance}: it wears off over {}",
            effect(substance, doses),
            time::span(habit.effect_left)
        ));
    }
    lines.extend(match habit.hold {
        Hold::Free | Hold::Counting { uses: 0 } => None,
        Hold::Timing {
            left, used: true, ..
        } => Some(format!(
            "{substance}: a Health check in {}",
            counted(left.takes(Span::DAY), "day", "days")
        )),
        Hold::Timing { left, .. } => Some(format!(
            "{substance}: clear after {} without it",
            counted(left.takes(Span::DAY), "day", "days")
        )),
        Hold::Counting { uses } => Some(format!(
            "{substance}: {uses} of {} before a Health check",
            timer(substance)
        )),
        Hold::Addicted { quitting: None, .. } => Some(format!(
            "**Addicted to {substance}**: `/kick-habit` starts quitting"
        )),
        Hold::Addicted {
            quitting: Some(quitting),
            ..
        } => Some(format!(
            "**Addicted to {substance}**: quitting, with {} of {} weekly checks passed",
            quitting.passes,
            substance.passes_to_quit()
        )),
    });
    lines
}
