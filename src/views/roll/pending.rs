//! This module describes the events of a roll, including the roller's choice to change it or let it
//! stand, and explains why a roll is refused.

use crate::{
    campaign::pending_roll::RollChoice,
    referee::pending_roll::{RollError, RollEvent},
    rules::story::intimacy::IntimacyPoint,
    views::{self, prelude::*, roll},
};

/// With no GM to ask, the dice pick one of these as the price of a success at a cost.
const PRICES: [&str; 4] = [
    "it takes twice as long",
    "the wrong person notices",
    "you leave something behind",
    "you now owe somebody",
];

pub fn tell(out: &mut EventWriter, event: &RollEvent) {
    match event {
        RollEvent::Impression { .. } => {}
        RollEvent::Remark(remark) => match &out.reply.card.quote {
            Some(earlier) if *earlier != remark.to_line() => {
                out.quote(Some(text!("{}; {}", earlier, remark)))
            }
            _ => out.quote(Some(remark)),
        },
        RollEvent::Shown(roll) => roll::show(out.reply, out.campaign, roll, out.mover.user),
        RollEvent::ShownBriefly(throw, difficulty) => {
            roll::briefly(out.reply, out.campaign, throw, *difficulty)
        }
        RollEvent::AtACost(sum) if out.campaign.rights.is_open_table() => out.reply.show(format!(
            "It passes, but {}.",
            PRICES[*sum as usize % PRICES.len()]
        )),
        RollEvent::AtACost(_) => out
            .reply
            .show("It passes, at a price. GM, what does it cost?"),
        RollEvent::Plain(rolled) => roll::plain::show(out.reply, rolled, out.mover.user),
        RollEvent::Asks(chance) if chance.holds_up_play => ask(out, &chance.choice),
        RollEvent::Asks(_) => {}
        RollEvent::Stands(who) => out
            .reply
            .small(format!("{}'s last roll stands.", out.name(who))),
        RollEvent::LetStand(who) => out.say(text!("**{}** lets it stand.", out.name(who))),
        RollEvent::UsedKnack { who, knack } => {
            out.say(text!("**{}** uses {}.", out.name(who), knack))
        }
        RollEvent::SpentDie { who, left } => {
            let left = out.suffix(who, format!("Detective Dice {left}"));
            out.say(text!(
                "**{}** spends a Detective Die.{}",
                out.name(who),
                left
            ));
        }
        RollEvent::EarnedDie { now, .. } if out.reply.facts.roll_is_small_print => out
            .reply
            .card
            .footer
            .push(format!("Detective Dice {now} (+1)")),
        RollEvent::EarnedDie { who, now } => out.say(format!(
            "{} earns a Detective Die. Detective Dice {now}",
            out.name(who)
        )),
        RollEvent::Forced { who, point, left } => {
            let name = out.name(who);
            let point = an_ip(out, point);
            let left = out.suffix(who, left);
            out.say(text!(
                "**{}** Forces the Issue, and {} leaves the game.{}",
                name,
                point,
                left
            ));
        }
        RollEvent::InSecret { who, .. } => {
            let roller = who
                .map(|who| text!("**{}**", out.name(&who)))
                .or(out.mover.user.map(mention));
            out.say(text!(
                "{} rolls in secret, for the GM.",
                roller.unwrap_or_default()
            ));
        }
        RollEvent::Revealed { title, lines } => {
            out.say(text!("Revealed: {}", title));
            out.reply.say_stored(lines);
        }
    }
}

pub fn an_ip(out: &EventWriter, point: &IntimacyPoint) -> String {
    match point {
        IntimacyPoint::From(giver) => format!("an IP from {}", out.name(giver)),
        IntimacyPoint::Own | IntimacyPoint::Granted => "an IP".to_owned(),
    }
}

fn ask(out: &mut EventWriter, choice: &RollChoice) {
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
        .show(text!("Waiting for **{}**, who can {} first.", name, ways));
    let voice = out
        .campaign
        .get(choice.who)
        .ok()
        .and_then(|decider| out.campaign.user_to_ping(decider, out.mover.channel));
    out.reply.ping(
        voice.filter(|_| voice != out.mover.user),
        format!("{name} can {ways}."),
    );
}

pub fn refusal(out: &EventWriter, error: &RollError) -> Line {
    match error {
        RollError::TooManyDice {
            who,
            skill,
            most,
            dice,
        } if out.sees_sheet(who) => text!(
            "{} has {} for {} here, not {}. Roll {} or fewer, or leave the count out.",
            out.name(who),
            counted(*most, "die", "dice"),
            skill,
            dice,
            most
        ),
        RollError::TooManyDice { who, skill, .. } => text!(
            "{} does not have that many dice for {}. Leave the count out.",
            out.name(who),
            skill
        ),
        RollError::TooEasy(standing) => text!(
            "Here only a GM names anything easier than {}. Leave `difficulty` out.",
            standing
        ),
        RollError::NoSheet => {
            text!("You have no character here yet. Make one with `/character create name:Sam`.")
        }
        RollError::Waiting { who, decider } => text!(
            "A roll that involves {} is waiting for {} ({}) to decide. Try again when they have, or ask a GM to press `Let it stand`.",
            out.name(who),
            out.name(decider),
            out.campaign
                .get(*decider)
                .map(views::player_of)
                .unwrap_or_default()
        ),
        RollError::Settled => text!(
            "That roll is settled, and cannot be changed now. The buttons last until it is decided, the character rolls again, or the scene ends."
        ),
        RollError::CannotSpend(who) => text!(
            "{} can no longer spend that. Another of the roll's buttons may still work, and `/sheet` shows what they have.",
            out.name(who)
        ),
        RollError::NotOwed => text!("That roll is not owed."),
    }
}
