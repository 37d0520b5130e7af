//! This module describes the injuries that a character takes, and the stress that events cause.

use crate::{
    referee::detective::harm::{HarmEvent, StressCause},
    rules::detective::injury::{FEET_PER_INJURY, InjuryResult},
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
                out.suffix(who, injuries)
            ));
            out.ping_player(who, "is hurt");
            match fate {
                InjuryResult::Hurt => {}
                InjuryResult::KnockedOut => out.say(text!("{} is **Unconscious**.", name)),
                InjuryResult::Killed => out.say(text!("{} is **Dead**.", name)),
            }
        }
        HarmEvent::Stressed { who, by, stress } => out.say(format!(
            "{} is shaken by {} (+1). {stress}",
            out.name(who),
            stress_cause(*by)
        )),
    }
}

fn stress_cause(strain: StressCause) -> &'static str {
    match strain {
        StressCause::Killing => "the killing",
        StressCause::Shooting => "shooting someone",
        StressCause::KnockedOut => "being knocked out",
        StressCause::HostageHurt => "seeing the hostage hurt",
        StressCause::SuccessAtACost => "the close call, which is the price",
        StressCause::QuarryLost => "losing the quarry",
        StressCause::CriminalLetGo => "letting a criminal escape",
        StressCause::CaseFailed => "the failed case",
        StressCause::Demotion => "the demotion",
    }
}

pub fn no_cause() -> Reply {
    Reply::public().line(text!("With no `cause`, it leaves no lasting wound."))
}
