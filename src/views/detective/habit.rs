//! This module describes using a substance, becoming addicted to it, and quitting.

use super::{penalties, time};
use crate::{
    referee::detective::habit::{Dosed, HabitError, HabitEvent},
    rules::detective::habit::{CUPS_A_DAY, Habit, HabitStage},
    views::prelude::*,
};

pub fn tell(out: &mut EventWriter, event: &HabitEvent) {
    match event {
        HabitEvent::Uses {
            who,
            substance,
            count,
        } => {
            let illegal = if substance.is_illegal() {
                " It is illegal."
            } else {
                ""
            };
            out.say(text!(
                "**{}** has {} × {}.{}",
                out.name(who),
                count,
                substance,
                illegal
            ));
        }
        HabitEvent::Dosed(dosed) if out.sees_sheet(&dosed.who) => effects(out, dosed),
        HabitEvent::Dosed(_) => {}
        HabitEvent::Addicted {
            who,
            substance,
            stress,
        } => out.say(text!(
            "{} is **Addicted to {}**.{}",
            out.name(who),
            substance,
            out.suffix(who, stress)
        )),
        HabitEvent::Resisted(who) => {
            out.say(format!("{} can still take it or leave it.", out.name(who)))
        }
        HabitEvent::Quitting { who, substance } => {
            let check = substance.health_check();
            let passes = counted(substance.passes_to_quit(), "pass", "passes");
            out.say(text!("**{}** swears off {}.", out.name(who), substance));
            out.say(format!(
                "Each week without it brings a Health check at {check}, and it takes {passes}."
            ));
        }
    }
}

fn effects(
    out: &mut EventWriter,
    Dosed {
        substance,
        dose,
        habit,
        stress,
        alert,
        cannot_resist: is_doomed,
        ..
    }: &Dosed,
) {
    if dose.ended_withdrawal {
        out.say("The withdrawal lifts, until noon comes round.");
    }
    // The habit's stage is not shown while Health checks are due, because their results may change
    // it.
    let hold = if dose.checks > 0 {
        HabitStage::Free
    } else {
        habit.hold
    };
    out.reply
        .say_all(penalties::habit(*substance, &Habit { hold, ..*habit }));
    if dose.relieved > 0 {
        out.say(format!("That removes {} stress. {stress}", dose.relieved));
    }
    match (alert, dose.cups_that_helped) {
        (None, _) => {}
        (Some(_), 0) => out.say(format!(
            "Coffee holds off sleep only {CUPS_A_DAY} times a day."
        )),
        (Some(left), _) => out.say(format!(
            "Lost sleep does not count for {}.",
            time::span(*left)
        )),
    }
    if *is_doomed {
        out.say(text!(
            "**Take care:** with Health 1, no check against addiction can pass."
        ));
    }
}

pub fn refusal(out: &EventWriter, error: &HabitError) -> Line {
    match error {
        HabitError::QuittingAlready(who, substance) => text!(
            "{} is quitting {} already. The clock rolls each week, and `/sheet` shows how it is going.",
            out.name(who),
            substance
        ),
        HabitError::NotAddicted(who, substance) => {
            text!(
                "{} has no {} habit to kick. `/sheet` lists any that they have.",
                out.name(who),
                substance
            )
        }
    }
}
