//! This module describes violence in the story game: tests of nerve, torture, wounds and dying.

use super::wound_effect;
use crate::{
    referee::story::violence::{ViolenceError, ViolenceEvent},
    rules::story::violence::{Confession, ViolentAct},
    views::{prelude::*, roll::pending::an_ip},
};

pub fn tell(out: &mut EventWriter, event: &ViolenceEvent) {
    match event {
        ViolenceEvent::Intends { who, deed, target } => {
            let verb = match deed {
                ViolentAct::Fight { armed: true } => "take a weapon to",
                ViolentAct::Fight { armed: false } => "fight",
                ViolentAct::Fire(_) => "shoot",
                ViolentAct::Torture { .. } => "torture",
            };
            out.say(text!("**{}** means to {} **{}**.", out.name(who), verb, out.name(target)));
        }
        ViolenceEvent::Ruthless(who) => out.say(format!("{} does not hesitate.", out.name(who))),
        ViolenceEvent::NervesFailed { who, level } => {
            out.say(format!("{} cannot go through with it. Violence Level {level}", out.name(who)))
        }
        ViolenceEvent::Raised(level) => out.reply.small(format!("Violence Level {level}")),
        ViolenceEvent::Paid { who, point, left } => out.say(text!("Dying, **{}** pays {} to try.{}", out.name(who), an_ip(out, point), out.suffix(who, left))),
        ViolenceEvent::Hidden { victim, .. } => out.say(format!(
            "The dice are hidden. The GM knows what {}'s word is worth, and how badly they are hurt.",
            out.name(victim)
        )),
        ViolenceEvent::Confessed { victim, confession } => {
            let does = match confession {
                Confession::Truth => "tells the truth",
                Confession::Lies => "talks, and it is false information",
                Confession::Silence => "gives up nothing",
            };
            out.say(format!("{} {does}.", out.name(victim)));
        }
        ViolenceEvent::NobodyWounded => out.say("Nobody is wounded."),
        ViolenceEvent::Mishap => out.tone(Tone::Bad),
        ViolenceEvent::Wounded { who, severity, result } => {
            out.ping_player(who, "is wounded");
            let comes_to = if result == severity { "takes" } else { "is hurt again, and it all comes to" };
            out.say(text!("**{}** {} a **{} Wound**: {}", out.name(who), comes_to, result, wound_effect(*result)));
        }
        ViolenceEvent::HurtInFlashback(who) => out.say(text!("{} was hurt, but that was long ago. `/plot return` ends the Flashback.", out.name(who))),
        ViolenceEvent::LastGasp { who, text, lost } => {
            out.tone(Tone::Bad);
            out.quote(Some(text));
            let lost = out.suffix(who, format!("{lost} IP leave the game."));
            out.say(text!("With that, **{}** is **Dead**.{}", out.name(who), lost));
        }
    }
}

pub fn refusal(out: &EventWriter, error: &ViolenceError) -> Line {
    match error {
        ViolenceError::NoStrength(who, ability) => text!(
            "{} is dying, and has no strength left for {}. Try another ability, or `/last-gasp`.",
            out.name(who),
            ability
        ),
        ViolenceError::Hopeless(who) => text!(
            "{} is dying, and no dice could make that roll succeed, so no IP is spent. Try something easier, or `/last-gasp`.",
            out.name(who)
        ),
        ViolenceError::NoIpToPay(who) => text!(
            "{} is dying, and each test costs an IP, which they do not have. They can still have a last word with `/last-gasp`.",
            out.name(who)
        ),
        ViolenceError::LevelReached(now) => text!(
            "The scene is at Violence Level {} already, so that takes no test. Go ahead with `/fight` or `/fire`.",
            now
        ),
        ViolenceError::NotDying(who) => text!(
            "The Last Gasp is for the dying, and {} is not known to be. `/plot narrate` adds a twist for the living.",
            out.name(who)
        ),
    }
}
