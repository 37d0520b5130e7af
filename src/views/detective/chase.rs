//! This module describes a chase, and draws the rounds that each side has won as a track.

use crate::{
    campaign::{channel_state::MOST_PURSUITS, live_card::CardKind},
    referee::detective::chase::{ChaseError, ChaseEvent},
    rules::detective::{
        chase::{Pursuit, ROUNDS_TO_WIN, Role, Runner, Side},
        knack::Knack,
    },
    views::{name, prelude::*},
};

pub fn tell(out: &mut EventWriter, event: &ChaseEvent) {
    match event {
        ChaseEvent::Begun { pursuer, quarry } => {
            out.reply.route.kind = Some(CardKind::Chase);
            out.say(text!(
                "The chase is on: **{}** after **{}**.",
                out.runner(pursuer),
                out.runner(quarry)
            ));
        }
        ChaseEvent::HeadStart(pursuer) => out.say(format!(
            "{}: {} starts with one win.",
            Knack::Bloodhound,
            out.runner(pursuer)
        )),
        ChaseEvent::Slowed(who) => out.say(format!(
            "{}: {} rolls a die fewer, and at least one.",
            Knack::Slippery,
            out.name(who)
        )),
        ChaseEvent::Tie => out.say("A tie scores for nobody."),
        ChaseEvent::GaveUp(who) => out.say(text!("**{}** gives up.", out.name(who))),
        ChaseEvent::Scores(chase) => {
            out.reply.route.kind = Some(CardKind::Chase);
            chase
                .iter()
                .for_each(|it| out.reply.show(track(out.campaign, it, chase.len() > 1)));
            chase
                .iter()
                .for_each(|it| out.reply.journal(small(track(out.campaign, it, false))));
        }
        ChaseEvent::GoesOn(_) => {}
        ChaseEvent::Caught { quarry, by } => {
            let by = series(by.iter().map(|it| out.runner(it)), "and");
            end(out, quarry, true);
            out.say(format!("{} is caught by {by}.", out.runner(quarry)));
        }
        ChaseEvent::Escaped(quarry) => {
            end(out, quarry, false);
            out.say(format!("{} gets clean away.", out.runner(quarry)));
        }
    }
}

fn end(out: &mut EventWriter, quarry: &Runner, is_caught: bool) {
    let is_players = quarry
        .id()
        .is_some_and(|who| out.campaign.get(who).is_ok_and(|it| !it.is_npc()));
    out.tone(if is_caught == is_players {
        Tone::Bad
    } else {
        Tone::Good
    });
    out.reply.route.kind = Some(CardKind::Chase);
    out.reply
        .headline(if is_caught { "Caught" } else { "Escaped" });
}

pub fn runner(campaign: &Campaign, runner: &Runner) -> String {
    match runner {
        Runner::Character(who) => name(campaign, *who),
        Runner::Ordinary(name) => name.to_string(),
    }
}

pub fn track(campaign: &Campaign, pursuit: &Pursuit, one_of_several: bool) -> String {
    let side = |side: &Side| {
        let marks: String = (0..ROUNDS_TO_WIN)
            .map(|round| if round < side.wins { '●' } else { '○' })
            .collect();
        let driving = if side.driving { ", driving" } else { "" };
        format!(
            "{}{driving} {marks} {}/{ROUNDS_TO_WIN}",
            runner(campaign, &side.runner),
            side.wins
        )
    };
    let behind = if one_of_several && pursuit.winner() == Some(Role::Quarry) {
        " · left behind"
    } else {
        ""
    };
    format!(
        "{} → {}{behind}",
        side(&pursuit.pursuer),
        side(&pursuit.quarry)
    )
}

pub fn refusal(out: &EventWriter, error: &ChaseError) -> Line {
    match error {
        ChaseError::Oneself(who) => {
            text!(
                "{} cannot run from themselves. Name someone else.",
                out.name(who)
            )
        }
        ChaseError::LeftBehind(pursuer) => {
            text!(
                "{} has been left behind in this chase. Wait for it to end.",
                out.runner(pursuer)
            )
        }
        ChaseError::TooMany => {
            text!(
                "{} are running here already. End a chase with `give-up:true`.",
                MOST_PURSUITS
            )
        }
        ChaseError::Busy { pursuer, quarry } => text!(
            "{} is chasing {} already. `/chase` rolls the next round, and `/chase give-up:true` ends it.",
            out.runner(pursuer),
            out.runner(quarry)
        ),
    }
}
