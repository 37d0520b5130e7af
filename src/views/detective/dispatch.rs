//! This module words the answers that police Dispatch gives when a detective asks for an address.

use crate::{text::vocabulary::vocabulary, views::prelude::*};

vocabulary! {
    pub enum Via {
        Phone = "phone" | "public phone",
        SquadCar = "squad car",
        OwnRadio = "own radio" | "own car" | "radio" | "car" | "car radio",
    }
}

pub fn answer(caller: &Character, via: Via, about: &Name, address: Option<&Line>) -> Reply {
    let how = match via {
        Via::Phone => "gives a badge number from a public phone",
        Via::SquadCar => "calls in from a squad car",
        Via::OwnRadio => "calls in on the car radio",
    };
    Reply::public()
        .line(text!("**{}** {}.", caller.name, how))
        .line(match address {
            Some(address) => text!("Dispatch has **{}** at {}.", about, address),
            None => text!("Dispatch has no address on file for **{}**.", about),
        })
}

pub fn recorded(audience: Audience, place: &Name, address: Option<&Phrase>) -> Reply {
    Reply::to(audience).line(match address {
        Some(address) => text!("Dispatch now has **{}** at {}.", place, address),
        None => text!("Dispatch has forgotten **{}**.", place),
    })
}
