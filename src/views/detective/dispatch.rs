//! What Dispatch says.

use crate::{
    campaign::secrets::Audience,
    rules::character::Character,
    text::{Name, Phrase, vocabulary::vocabulary},
    views::Reply,
};

vocabulary! {
    pub enum Via {
        Phone = "phone" | "public phone",
        SquadCar = "squad car",
        OwnRadio = "own radio" | "own car" | "radio" | "car" | "car radio",
    }
}

pub fn answer(caller: &Character, via: Via, about: &Name, address: Option<&String>) -> Reply {
    let how = match via {
        Via::Phone => "gives a badge number from a public phone",
        Via::SquadCar => "calls in from a squad car",
        Via::OwnRadio => "calls in on the car radio",
    };
    Reply::public()
        .line(format!("**{}** {how}.", caller.name))
        .line(match address {
            Some(address) => format!("Dispatch has **{about}** at {address}."),
            None => format!("Dispatch has no address on file for **{about}**."),
        })
}

pub fn recorded(audience: Audience, place: &Name, address: Option<&Phrase>) -> Reply {
    Reply::to(audience).line(match address {
        Some(address) => format!("Dispatch now has **{place}** at {address}."),
        None => format!("Dispatch has forgotten **{place}**."),
    })
}
