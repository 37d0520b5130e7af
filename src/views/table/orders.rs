//! This module shows a player's standing orders, and reports on a turn that was queued in advance.

use crate::{
    campaign::{
        invocation::Invocation,
        player_prefs::{PlayerPrefs, QueuedAction},
    },
    views::{self, prelude::*},
};

pub fn show(
    audience: Audience,
    PlayerPrefs {
        detective_dice,
        force,
        no_nudges,
        queued,
        away_until,
        ..
    }: &PlayerPrefs,
) -> Reply {
    let nudges = if *no_nudges { "off" } else { "on" };
    let mut reply = Reply::to(audience);
    reply.headline("Your orders");
    reply.say(format!(
        "Detective Dice: {detective_dice} · Force the Issue: {force} · nudges: {nudges}"
    ));
    reply.say_all(away_until.map(|until| text!("You are away, and expected back {}. Nudges skip you until then, or until you act. Deadlines still run.", Line::from(crate::card::Span::Time(until)))));
    if let Some(queued) = queued {
        reply.say(text!(
            "On your next turn: {}",
            queued.invocation.as_ref().map_or(text!("pass"), as_typed)
        ));
    }
    reply
}

fn as_typed(Invocation { command, args }: &Invocation) -> Line {
    text!(
        "`/{} {}`",
        command,
        joined(
            args.iter().map(|(name, value)| format!("{name}:{value}")),
            " "
        )
    )
}

/// Starts the report of a queued turn, by saying whose orders are being carried out.
pub fn announce(campaign: &Campaign, queued: &QueuedAction) -> Reply {
    let what = if queued.invocation.is_none() {
        " to pass"
    } else {
        ""
    };
    Reply::public().line(text!(
        "**{}** left orders{}.",
        views::name(campaign, queued.who),
        what
    ))
}

/// Appends the `latest` reply from a queued turn to the `news` so far. The earlier rows and beats
/// are kept, but the colour, pings and buttons come from `latest` alone.
pub fn carried_out(news: Reply, mut latest: Reply) -> Reply {
    let mut all = Reply::public().beats(news.facts.beats);
    all.card.rows = news.card.rows;
    latest.card.inline_quote();
    all.append(latest);
    all
}

pub fn not_carried_out(news: &mut Reply) {
    news.say("They cannot be carried out as things stand, so the turn is still theirs.");
}
