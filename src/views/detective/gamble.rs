//! This module describes bets, invitations to a game of chance, and who wins the pot.

use crate::{
    referee::detective::gamble::GambleEvent,
    rules::detective::money::Money,
    views::{character::condition, name, prelude::*},
};

pub fn tell(out: &mut EventWriter, event: &GambleEvent) {
    match event {
        GambleEvent::Staked { who, stake } => {
            out.say(text!("**{}** puts down {}.", out.name(who), stake))
        }
        GambleEvent::Split => out.say("A tie splits the pot."),
        GambleEvent::Settled { who, gain, balance } => {
            let result = match gain.0 {
                0 => "breaks even".to_owned(),
                1.. => format!("wins {gain}"),
                _ => format!("loses {}", -*gain),
            };
            out.say(text!(
                "**{}** {}.{}",
                out.name(who),
                result,
                out.suffix(who, condition::money(balance))
            ));
        }
    }
}

pub fn game(campaign: &Campaign, stake: Money, seats: &[CharacterId]) -> Reply {
    let names = series(seats.iter().map(|&who| name(campaign, who)), "and");
    Reply::public().line(text!("A game for **{}** each: {}.", stake, names))
}

pub fn invitation(campaign: &Campaign, character: &Character) -> Reply {
    let mut reply = Reply::public().line(text!("Is **{}** in?", character.name));
    reply.ping(
        character
            .player
            .filter(|_| !campaign.rights.is_player_removed(character)),
        "A seat at a game of chance is yours to take.",
    );
    reply
}

pub fn declined(character: &Character) -> Reply {
    Reply::public().line(text!(
        "**{}** sits this one out, so there is no game.",
        character.name
    ))
}
