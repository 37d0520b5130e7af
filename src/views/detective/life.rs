//! This module describes a detective's daily life: sleep, stress, meals and visits to the doctor.

use super::time;
use crate::{
    referee::detective::life::{LifeError, LifeEvent, Morning, Portion},
    rules::detective::{clock::Span, money::Money, prices::Item, stress::TIME_TO_RELAX},
    views::{character::condition, prelude::*},
};

pub fn tell(out: &mut EventWriter, event: &LifeEvent) {
    match event {
        LifeEvent::Slept {
            who,
            length,
            morning,
        } => slept(out, who, *length, morning),
        LifeEvent::Napped {
            who,
            helped,
            penalty,
        } => {
            let what = if *helped {
                "That makes up for 1 of the lost sleep."
            } else {
                "There was no lost sleep to make up."
            };
            out.say(text!(
                "**{}** naps for 2 hours.{}",
                out.name(who),
                out.suffix(who, format!("{what} {penalty}"))
            ));
        }
        LifeEvent::Stressed {
            who,
            points,
            cause,
            stress,
        } => {
            out.tone(Tone::Mixed);
            out.quote(cause.as_ref());
            out.say(text!(
                "**{}** feels the strain (+{}).{}",
                out.name(who),
                points,
                out.suffix(who, stress)
            ));
        }
        LifeEvent::Relaxed {
            who,
            length,
            removed,
            activity,
            stress,
        } => {
            let relief = match removed {
                0 if *length < TIME_TO_RELAX => {
                    format!("It takes 2 hours to do any good. {stress}")
                }
                0 => format!("There was nothing to shake off. {stress}"),
                _ => format!("That removes {removed} stress. {stress}"),
            };
            out.quote(activity.as_ref());
            out.say(text!(
                "**{}** unwinds for {}.{}",
                out.name(who),
                time::span(*length),
                out.suffix(who, relief)
            ));
        }
        LifeEvent::Eats(who) => out.say(text!("**{}** eats.", out.name(who))),
        LifeEvent::Drinks(who) => out.say(text!("**{}** drinks.", out.name(who))),
        LifeEvent::Consumed(portion) if out.sees_sheet(&portion.who) => {
            out.say(portion_text(portion))
        }
        LifeEvent::Consumed(_) => {}
        LifeEvent::AfterMeal {
            who,
            balance,
            penalty,
        } => out.counters(who, format!("{} · {penalty}", condition::money(balance))),
        LifeEvent::Treated {
            patient,
            payer,
            visits,
            balance,
            heals,
            eased,
        } => {
            let bill: Money = visits.iter().map(|(_, price)| *price).sum();
            let items = joined(
                visits
                    .iter()
                    .map(|(visit, price)| format!("{} {price}", describe(*visit))),
                ", ",
            );
            out.tone(Tone::Good);
            out.say(text!("**{}** is patched up: {}.", out.name(patient), items));
            out.say(format!(
                "{} pays {bill}.{}",
                out.name(payer),
                out.suffix(payer, condition::money(balance))
            ));
            if *eased {
                out.say(text!("The wound is down to a **Minor Wound**."));
            }
            if *heals {
                out.say("The next sleep of 6 hours or more heals everything.");
            }
        }
    }
}

fn slept(out: &mut EventWriter, who: &CharacterId, length: Span, morning: &Morning) {
    let name = out.name(who);
    out.say(text!("**{}** sleeps for {}.", name, time::span(length)));
    if out.sees_sheet(who) {
        healing(out, morning);
    }
    if morning.starved {
        out.say(text!(
            "Hunger, thirst and lost sleep are too much. {} is **Dead**.",
            name
        ));
    } else if morning.night.woke {
        out.say(format!("{name} comes round."));
    } else if morning.unconscious {
        out.say(text!("{} is still **Unconscious**.", name));
    }
}

fn healing(
    out: &mut EventWriter,
    &Morning {
        night,
        injuries,
        penalty,
        is_tired,
        has_coffee,
        ..
    }: &Morning,
) {
    match night.healed {
        0 if injuries.count == 0 => {}
        0 if night.full => out.say(format!(
            "Nothing heals until a doctor treats the lasting wound. {injuries}"
        )),
        0 => out.say(format!("It takes 6 hours to heal anything. {injuries}")),
        healed => out.say(format!("That heals {healed}. {injuries}")),
    }
    match (night.penalties_added, night.penalties_removed) {
        (0, 0) if is_tired => out.say(format!(
            "It takes 7 hours to make up for lost sleep. {penalty}"
        )),
        (0, 0) => {}
        (0, removed) => out.say(format!(
            "That makes up for {removed} of the lost sleep. {penalty}"
        )),
        (added, _) => out.say(format!(
            "Too short a night: -{added} to all rolls. {penalty}"
        )),
    }
    if is_tired && has_coffee {
        out.say("Coffee holds that off for now.");
    }
}

fn portion_text(
    &Portion {
        item,
        large,
        price,
        cleared,
        next_meal,
        covers_it,
        ..
    }: &Portion,
) -> String {
    let size = if large { "large " } else { "" };
    let clears = if cleared > 0 {
        format!("clears -{cleared} and ")
    } else {
        String::new()
    };
    let covers = if covers_it {
        "covers"
    } else {
        "does not cover"
    };
    format!(
        "{size}{item}, {price}: {clears}{covers} the {} meal",
        next_meal.calendar().format("%H:%M")
    )
}

fn describe(visit: Item) -> &'static str {
    match visit {
        Item::DoctorHigh => "high-impact surgery",
        Item::DoctorMedium => "a medium-impact visit",
        _ => "a low-impact visit",
    }
}

pub fn refusal(out: &EventWriter, error: &LifeError) -> Line {
    match error {
        LifeError::NightTooLong => {
            text!("A night is 0 to 24 hours, such as `hours:8`. Log several nights one at a time.")
        }
        LifeError::RestTooLong => {
            text!("Relax for a day at most at a time, such as `hours:4`.")
        }
        LifeError::SleptToday(who) => text!(
            "This table is strict, and {} has slept today. Take a `/nap`, or wait for the GM to move the clock.",
            out.name(who)
        ),
        LifeError::Awake(who) => {
            text!(
                "{} is awake, and goes to the doctor by themselves with `/doctor`.",
                out.name(who)
            )
        }
        LifeError::TreatedAlready(who) => {
            text!(
                "{} has been treated already. `/sleep` does the rest.",
                out.name(who)
            )
        }
        LifeError::Uninjured(who) => {
            text!(
                "{} has no injuries, so there is nothing for a doctor to do.",
                out.name(who)
            )
        }
    }
}
