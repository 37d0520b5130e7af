//! This module describes an accusation and the arrest that follows it.

use crate::{
    referee::case::arrest::{ArrestEnd, ArrestEvent},
    rules::case::Reaction,
    text::vocabulary::Vocabulary,
    views::prelude::*,
};

pub fn tell(out: &mut EventWriter, event: &ArrestEvent) {
    match event {
        ArrestEvent::Accused { who, name, cited } => {
            let cited = (!cited.is_empty()).then(|| format!(", citing {}", series(cited, "and")));
            out.say(text!(
                "**{}** accuses **{}**{}.",
                out.name(who),
                name,
                cited.unwrap_or_default()
            ))
        }
        ArrestEvent::Innocent(name) => {
            out.tone(Tone::Bad);
            out.say(format!(
                "{name} is out by supper, with a lawyer and a grievance. You had the wrong one."
            ));
        }
        ArrestEvent::Graded(case, grade) => out.reply.say_all(
            out.campaign
                .public_view(*case)
                .map(|it| super::accusation::graded(&it.case.script, grade)),
        ),
        ArrestEvent::Helpless(name) => out.say(format!(
            "You have the right one, and {name} is in no state to argue."
        )),
        ArrestEvent::OverToTheGm(_, who) => {
            out.say("What comes of it is for the GM to play.");
            out.reply.ping(
                out.campaign
                    .gm_of(*who, out.mover.channel)
                    .filter(|_| !out.mover_is_a_gm()),
                "There is an accusation to play.",
            );
        }
        ArrestEvent::Reacts {
            culprit,
            line,
            doing,
        } => {
            out.tone(if *doing == Reaction::GivesUp {
                Tone::Good
            } else {
                Tone::Mixed
            });
            out.say(line.as_ref().map_or_else(
                || {
                    text!(
                        "**{}** {}.",
                        out.name(culprit),
                        if *doing == Reaction::TakesHostage {
                            "pulls a pistol, and takes the nearest bystander hostage"
                        } else {
                            doing.name()
                        }
                    )
                },
                ToLine::to_line,
            ));
        }
        ArrestEvent::TakesHostage(_) => {
            out.say("Talk, or shoot at half dice and risk the hostage. It will not hold for long.")
        }
        ArrestEvent::StartsFight(culprit) => out.say(format!(
            "It is your move, and {} will answer each one.",
            out.name(culprit)
        )),
        ArrestEvent::FightsOn(_) => {}
        ArrestEvent::Provoked {
            culprit,
            is_first: true,
            ..
        } => out.say(text!(
            "**{}** backs toward the stairs, and takes the hostage along.",
            out.name(culprit)
        )),
        ArrestEvent::Provoked { culprit, .. } => out.say(text!(
            "**{}** has one hand on the street door. This is the last chance.",
            out.name(culprit)
        )),
        ArrestEvent::Flees(culprit) => {
            out.tone(Tone::Mixed);
            out.say(text!(
                "**{}** shoves the hostage at you, and runs.",
                out.name(culprit)
            ));
        }
        ArrestEvent::StoodDown(who) => {
            out.tone(Tone::Bad);
            out.say(text!("**{}** steps aside.", out.name(who)));
        }
        ArrestEvent::Ended { culprit, how } => {
            out.say(text!("**{}** {}", out.name(culprit), end(*how)))
        }
    }
}

/// Returns the rest of a sentence that starts with the culprit's name.
pub fn end(how: ArrestEnd) -> &'static str {
    match how {
        ArrestEnd::Vanished => "is nowhere to be found.",
        ArrestEnd::Killed => "will not be standing trial.",
        ArrestEnd::Cuffed => "goes downtown in handcuffs.",
        ArrestEnd::Escaped => "will be across the river by morning.",
        ArrestEnd::LeftAlone => "has not waited around.",
        ArrestEnd::DetectivesDown => "steps over you, and is gone.",
        ArrestEnd::Unpursued => "is gone.",
        ArrestEnd::TalkedDown => "puts the gun on the floor, and goes quietly.",
        ArrestEnd::Beaten => "has had enough, and holds out both wrists.",
    }
}
