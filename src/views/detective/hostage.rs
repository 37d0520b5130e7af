//! Standoffs and pleas.

use crate::{
    referee::detective::hostage::{HostageError, HostageEvent},
    rules::detective::hostage::{SUCCESSES_PER_TAKER, Standoff},
    text::counted,
    views::{Tone, event_writer::EventWriter},
};

pub fn tell(out: &mut EventWriter, event: &HostageEvent) {
    match event {
        HostageEvent::Taken(standoff) => begin(out, standoff),
        HostageEvent::Stands(_) => {}
        HostageEvent::TalkedDown { taker, hostage } => out.say(format!(
            "**{}** is talked down, and lets {} go.",
            out.name(taker),
            out.runner(hostage)
        )),
        HostageEvent::GroupHeard {
            gained,
            successes,
            needed,
        } => out.say(match gained {
            0 => {
                format!("Still {successes} of {needed}. GM: the takers lose patience, so escalate.")
            }
            _ if successes < needed => format!("That makes {successes} of {needed}."),
            _ => format!("That makes {needed} of {needed}. **The hostages walk out, safe.**"),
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
            out.say(format!(
                "For the hostage: 🎲 {face} · hit on {}+{spared}",
                risk.threshold()
            ));
        }
        HostageEvent::Hit(name) => out.say(format!("**{name}** takes 1 injury.")),
        HostageEvent::Dissolved => out.say("The standoff is over."),
        HostageEvent::Ended => out.say("**The standoff is over.**"),
    }
}

fn begin(out: &mut EventWriter, standoff: &Standoff) {
    out.tone(Tone::Mixed);
    match standoff {
        Standoff::Shield { taker, hostage, .. } => {
            out.say(format!(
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
            out.say(format!(
                "**Hostages**, held by {}.",
                counted(*takers, "taker", "takers")
            ));
            out.say(format!(
                "A safe end takes {needed} Charm successes at L{level}, over any number of pleas."
            ));
        }
    }
}

pub fn refusal(out: &EventWriter, error: &HostageError) -> String {
    match error {
        HostageError::NoStandoff => "Nobody holds a hostage in this channel. A GM starts that with `/hostage bystander` or `/hostage group`.".to_owned(),
        HostageError::UnderWay => "There is a hostage situation in this channel already. `/hostage end` stops it.".to_owned(),
        HostageError::Oneself(who) => format!("{} cannot take themselves hostage. Name someone else.", out.name(who)),
        HostageError::IsTheTaker(who) => format!("{} is the one holding the hostage. Plead as someone else with `as`.", out.name(who)),
        HostageError::OnlyCharm => "Only Charm brings a group out safely. Leave `with` out.".to_owned(),
    }
}
