//! Everything that weighs on a character, and what would lift it.

use super::{roll, time};
use crate::{
    rules::{
        detective::{
            Sheet,
            clock::Span,
            habit::{Habit, Hold},
            substance::{Effect, Substance, Timer},
        },
        modifiers::Cause,
    },
    text::counted,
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

pub fn burdens(sheet: &Sheet) -> Vec<String> {
    let mut lines = Vec::new();
    for &(cause, amount) in sheet.resistance().parts() {
        let remedy = match cause {
            Cause::Stress => "`/relax` takes off 1 stress for every 2 hours",
            Cause::LostSleep => "`/nap` removes one, and `/sleep` for 7 hours up to six",
            Cause::Hunger => "`/eat` clears it",
            _ => "`/drink` clears it",
        };
        lines.push(format!("{amount} from {}: {remedy}", roll::cause(cause)));
    }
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
        Hold::Timing { left, used: true, .. } => {
            Some(format!("{substance}: a Health check in {}", counted(left.takes(Span::DAY), "day", "days")))
        }
        Hold::Timing { left, .. } => Some(format!(
            "{substance}: clear after {} without it",
            counted(left.takes(Span::DAY), "day", "days")
        )),
        Hold::Counting { uses } => {
            Some(format!("{substance}: {uses} of {} before a Health check", timer(substance)))
        }
        Hold::Addicted { quitting: None, .. } => {
            Some(format!("**Addicted to {substance}**: `/kick-habit` starts quitting"))
        }
        Hold::Addicted { quitting: Some(quitting), .. } => Some(format!(
            "**Addicted to {substance}**: quitting, with {} of {} weekly checks passed",
            quitting.passes,
            substance.passes_to_quit()
        )),
    });
    lines
}
