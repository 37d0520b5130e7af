//! This module shows the game's clock, and describes what happens when the clock is moved.

use super::{clock_summary, time};
use crate::{
    referee::detective::clock::ClockEvent,
    rules::detective::upkeep::Upkeep,
    views::{case::deadlines, prelude::*},
};

pub fn tell(out: &mut EventWriter, event: &ClockEvent) {
    match *event {
        ClockEvent::Advanced { from, reached } => {
            let passed = time::span(reached.since(from).unwrap_or_default());
            out.reply.headline(time::full(reached));
            out.reply.small(format!("{passed} later"));
            if out.campaign.open_cases().next().is_some() {
                out.say(time::shift(reached));
            }
            out.reply.say_all(deadlines(out.campaign, reached));
        }
        ClockEvent::TimePassed(ref lived) => out.reply.say_all(clock_summary::lines(lived.iter())),
        ClockEvent::StoppedAtDeath => out.say("The clock stops at a death."),
        ClockEvent::Jumped(now) => {
            out.say(text!(
                "It is **{}**. Nobody ate, slept or was paid on the way.",
                time::full(now)
            ));
            out.say(time::shift(now));
        }
    }
}

/// Shows the time and any case deadlines. Unless upkeep is automatic, it also shows the meal and
/// sleep that are due for `own`, the viewer's character.
pub fn show(campaign: &Campaign, own: Option<&Character>) -> Reply {
    let now = campaign.clock;
    let mut reply = Reply::public()
        .headed(time::full(now))
        .line(time::shift(now));
    reply.say_all(deadlines(campaign, now));
    if campaign.settings.upkeep == Upkeep::Auto {
        reply.say("Upkeep is auto: characters eat and sleep by themselves.");
    } else if let Some(Character {
        name,
        detective: sheet,
        ..
    }) = own
    {
        let meal = sheet.shift.next_meal(now);
        let owed = match (sheet.food.covers(meal), sheet.drink.covers(meal)) {
            (true, true) => text!("it is covered"),
            (false, true) => text!("`/eat` in the 5 hours before"),
            (true, false) => text!("`/drink` in the 5 hours before"),
            (false, false) => text!("`/eat` and `/drink` in the 5 hours before"),
        };
        reply.say(text!(
            "{}'s next meal time is {}: {}.",
            name,
            time::brief(meal),
            owed
        ));
        if !sheet.sleep.slept {
            reply.say(text!(
                "{} has a night to log with `/sleep`, by breakfast.",
                name
            ));
        }
    }
    reply
}
