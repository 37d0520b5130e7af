//! A roll, and what its roller does about it.

use crate::{
    campaign::pending_roll::Choice,
    referee::pending_roll::{RollError, RollEvent},
    rules::story::intimacy::Point,
    text::{counted, series},
    views,
    views::{event_writer::EventWriter, mention, roll},
};

pub fn tell(out: &mut EventWriter, event: &RollEvent) {
    match event {
        RollEvent::Impression { .. } => {}
        RollEvent::Remark(remark) => out.quote(Some(remark)),
        RollEvent::Shown(trial) => roll::show(out.reply, out.campaign, trial, out.mover.user),
        RollEvent::Plain(rolled) => roll::plain(out.reply, rolled, out.mover.user),
        RollEvent::Asks(chance) if chance.holds_up_play => ask(out, &chance.choice),
        RollEvent::Asks(_) => {}
        RollEvent::Stands(who) => out
            .reply
            .small(format!("{}'s last roll stands.", out.name(who))),
        RollEvent::LetStand(who) => out.say(format!("**{}** lets it stand.", out.name(who))),
        RollEvent::UsedKnack { who, knack } => {
            out.say(format!("**{}** uses {knack}.", out.name(who)))
        }
        RollEvent::SpentDie { who, left } => {
            let left = out.tally(who, format!("Detective Dice {left}"));
            out.say(format!(
                "**{}** spends a Detective Die.{left}",
                out.name(who)
            ));
        }
        RollEvent::EarnedDie { who, now } => out.say(format!(
            "{} earns a Detective Die. Detective Dice {now}",
            out.name(who)
        )),
        RollEvent::Forced { who, point, left } => {
            let name = out.name(who);
            let point = an_ip(out, point);
            let left = out.tally(who, left);
            out.say(format!(
                "**{name}** Forces the Issue, and {point} leaves the game.{left}"
            ));
        }
        RollEvent::InSecret { who, .. } => {
            let roller = who
                .map(|who| format!("**{}**", out.name(&who)))
                .or(out.mover.user.map(mention));
            out.say(format!(
                "{} rolls in secret, for the GM.",
                roller.unwrap_or_default()
            ));
        }
        RollEvent::Revealed { title, lines } => {
            out.say(format!("Revealed: {title}"));
            out.reply.say_stored(lines);
        }
    }
}

pub fn an_ip(out: &EventWriter, point: &Point) -> String {
    match point {
        Point::From(giver) => format!("an IP from {}", out.name(giver)),
        Point::Own | Point::Granted => "an IP".to_owned(),
    }
}

fn ask(out: &mut EventWriter, choice: &Choice) {
    let mut ways = Vec::from_iter(choice.knack.map(|knack| format!("use {knack}")));
    if choice.detective_die {
        ways.push("spend a Detective Die".to_owned());
    }
    if !choice.force.is_empty() {
        ways.push("Force the Issue".to_owned());
    }
    let name = out.name(&choice.who);
    let ways = series(ways, "or");
    out.reply
        .show(format!("Waiting for **{name}**, who can {ways} first."));
    let voice = out
        .campaign
        .get(choice.who)
        .ok()
        .and_then(|decider| out.campaign.voice_of(decider, out.mover.channel));
    out.reply.ping(
        voice.filter(|_| voice != out.mover.user),
        format!("{name} can {ways}."),
    );
}

pub fn refusal(out: &EventWriter, error: &RollError) -> String {
    match error {
        RollError::TooManyDice { who, skill, most, dice } if out.sees_sheet(who) => format!(
            "{} has {} for {skill} here, not {dice}. Roll {most} or fewer, or leave the count out.",
            out.name(who),
            counted(*most, "die", "dice")
        ),
        RollError::TooManyDice { who, skill, .. } => format!("{} does not have that many dice for {skill}. Leave the count out.", out.name(who)),
        RollError::TooEasy(standing) => format!("Here only a GM names anything easier than {standing}. Leave `difficulty` out."),
        RollError::NoSheet => "You have no character here yet. Make one with `/character create name:Sam`.".to_owned(),
        RollError::Waiting { who, decider } => format!(
            "A roll that involves {} is waiting for {} ({}) to decide. Try again when they have, or ask a GM to press `Let it stand`.",
            out.name(who),
            out.name(decider),
            out.campaign.get(*decider).map(views::player_of).unwrap_or_default()
        ),
        RollError::Settled => "That roll is settled, and cannot be changed now. The buttons last until it is decided, the character rolls again, or the scene ends.".to_owned(),
        RollError::CannotSpend(who) => format!("{} can no longer spend that. Another of the roll's buttons may still work, and `/sheet` shows what they have.", out.name(who)),
        RollError::NotOwed => "That roll is not owed.".to_owned(),
    }
}
