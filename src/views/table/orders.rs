//! Standing orders, and a turn that was queued.

use crate::{
    campaign::{
        Campaign,
        invocation::Invocation,
        orders::{Queued, Seat},
        secrets::Audience,
    },
    text::{code, joined},
    views,
    views::Reply,
};

pub fn show(
    audience: Audience,
    Seat {
        detective_dice,
        force,
        no_nudges,
        queued,
        ..
    }: &Seat,
) -> Reply {
    let nudges = if *no_nudges { "off" } else { "on" };
    let mut reply = Reply::to(audience);
    reply.headline("Your orders");
    reply.say(format!(
        "Detective Dice: {detective_dice} · Force the Issue: {force} · nudges: {nudges}"
    ));
    if let Some(queued) = queued {
        reply.say(format!(
            "On your next turn: {}",
            queued
                .invocation
                .as_ref()
                .map_or("pass".to_owned(), as_typed)
        ));
    }
    reply
}

fn as_typed(Invocation { command, args }: &Invocation) -> String {
    code(&format!(
        "/{command} {}",
        joined(
            args.iter().map(|(name, value)| format!("{name}:{value}")),
            " "
        )
    ))
}

pub fn left(campaign: &Campaign, queued: &Queued) -> Reply {
    let what = if queued.invocation.is_none() {
        " to pass"
    } else {
        ""
    };
    Reply::public().line(format!(
        "**{}** left orders{what}.",
        views::name(campaign, queued.who)
    ))
}

/// Adds what one of the orders said. Only the latest colour, pings and buttons hold.
pub fn carried_out(news: Reply, latest: Reply) -> Reply {
    let mut all = Reply {
        rows: news.rows,
        beats: news.beats,
        ..Reply::public()
    };
    all.append(latest.inline_quote());
    all
}

pub fn not_carried_out(news: &mut Reply) {
    news.say("They cannot be carried out as things stand, so the turn is still theirs.");
}
