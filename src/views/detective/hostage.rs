//! This module describes a hostage standoff and the attempts to end it.

use crate::{
    card::dice,
    referee::detective::hostage::{HostageError, HostageEvent},
    rules::detective::hostage::{SUCCESSES_PER_TAKER, Standoff},
    views::prelude::*,
};

pub fn tell(out: &mut EventWriter, event: &HostageEvent) {
    match event {
        HostageEvent::Taken(standoff) => begin(out, standoff),
        HostageEvent::Continues(_) => {}
        HostageEvent::TalkedDown { taker, hostage } => out.say(text!(
            "**{}** is talked down, and lets {} go.",
            out.name(taker),
            out.runner(hostage)
        )),
        HostageEvent::GroupProgress {
            gained,
            successes,
            needed,
        } => out.say(match gained {
            0 => {
                text!(
                    "Still {} of {}. GM: the takers lose patience, so escalate.",
                    successes,
                    needed
                )
            }
            _ if successes < needed => text!("That makes {} of {}.", successes, needed),
            _ => text!(
                "That makes {} of {}. **The hostages walk out, safe.**",
                needed,
                needed
            ),
        }),
        HostageEvent::Endangered {
            hostage,
            risk,
            face,
        } => {
            let spared = if risk.harms(*face) {
                String::new()
            } else {
                format!(" · {} is unharmed.", out.runner(hostage))
            };
            out.say(text!(
                "For the hostage: {}{} · hit on {}+{}",
                dice([]),
                face,
                risk.threshold(),
                spared
            ));
        }
        HostageEvent::Hit(name) => out.say(text!("**{}** takes 1 injury.", name)),
        HostageEvent::Dissolved => out.say("The standoff is over."),
        HostageEvent::Ended => out.say(text!("**The standoff is over.**")),
    }
}

fn begin(out: &mut EventWriter, standoff: &Standoff) {
    out.tone(Tone::Mixed);
    match standoff {
        Standoff::Shield { taker, hostage, .. } => {
            out.say(text!(
                "**{}** takes **{}** as a shield.",
                out.name(taker),
                out.runner(hostage)
            ));
            out.say(
                "Attacks are at half dice, and a miss may hit the hostage. Talking may end it.",
            );
        }
        Standoff::Group { takers, level, .. } => {
            let needed = takers * SUCCESSES_PER_TAKER;
            out.say(text!(
                "**Hostages**, held by {}.",
                counted(*takers, "taker", "takers")
            ));
            out.say(format!(
                "A safe end takes {needed} Charm successes at L{level}, over any number of pleas."
            ));
        }
    }
}

pub fn refusal(out: &EventWriter, error: &HostageError) -> Line {
    match error {
        HostageError::NoStandoff => text!(
            "Nobody holds a hostage in this channel. A GM starts that with `/hostage bystander` or `/hostage group`."
        ),
        HostageError::UnderWay => {
            text!("There is a hostage situation in this channel already. `/hostage end` stops it.")
        }
        HostageError::Oneself(who) => text!(
            "{} cannot take themselves hostage. Name someone else.",
            out.name(who)
        ),
        HostageError::IsTheTaker(who) => text!(
            "{} is the one holding the hostage. Plead as someone else with `as`.",
            out.name(who)
        ),
        HostageError::OnlyCharm => text!("Only Charm brings a group out safely. Leave `with` out."),
    }
}
