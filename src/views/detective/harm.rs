//! Injuries and shocks.

use crate::{
    referee::detective::harm::{HarmEvent, Strain},
    rules::detective::injury::{FEET_PER_INJURY, Fate},
    views::prelude::*,
};

pub fn tell(out: &mut EventWriter, event: &HarmEvent) {
    match event {
        HarmEvent::Mishap { feet } => {
            if let Some(feet) = feet {
                out.say(format!("A fall of {}.", counted(*feet, "foot", "feet")));
            }
        }
        HarmEvent::Unhurt(who) => out.say(text!(
            "**{}** is only shaken: it takes {} feet to injure.",
            out.name(who),
            FEET_PER_INJURY
        )),
        HarmEvent::Hurt {
            who,
            damage,
            fate,
            injuries,
        } => {
            let name = out.name(who);
            let points = counted(damage.points, "injury", "injuries");
            let wound = damage
                .lasting
                .map(|wound| text!(" and a **{}**", wound))
                .unwrap_or_default();
            out.tone(if out.campaign.get(*who).is_ok_and(Character::is_npc) {
                Tone::Good
            } else {
                Tone::Bad
            });
            out.say(text!(
                "**{}** takes {}{}.{}",
                name,
                points,
                wound,
                out.tally(who, injuries)
            ));
            out.warn(who, "is hurt");
            match fate {
                Fate::Hurt => {}
                Fate::KnockedOut => out.say(text!("{} is **Unconscious**.", name)),
                Fate::Killed => out.say(text!("{} is **Dead**.", name)),
            }
        }
        HarmEvent::Shaken { who, by, stress } => out.say(format!(
            "{} is shaken by {} (+1). {stress}",
            out.name(who),
            strain(*by)
        )),
    }
}

fn strain(strain: Strain) -> &'static str {
    match strain {
        Strain::Killing => "the killing",
        Strain::Shooting => "shooting someone",
        Strain::KnockedOut => "being knocked out",
        Strain::HostageHurt => "seeing the hostage hurt",
        Strain::Price => "the close call, which is the price",
        Strain::QuarryLost => "losing the quarry",
        Strain::CriminalLetGo => "letting a criminal escape",
        Strain::CaseFailed => "the failed case",
        Strain::Demotion => "the demotion",
    }
}

pub fn no_cause() -> Reply {
    Reply::public().line(text!("With no `cause`, it leaves no lasting wound."))
}
