//! `/dispatch`, and the addresses that it knows.

use crate::{
    campaign::Campaign,
    commands::{
        complete::{Suggestion, Typing},
        general::making::is_cleared,
        prelude::*,
    },
    rules::character::Detail,
    text::{
        names::{self, Miss, fold},
        vocabulary::vocabulary,
    },
};

const MOST_ADDRESSES: usize = 500;

vocabulary! {
    pub enum Via {
        Phone = "phone" | "public phone",
        SquadCar = "squad car",
        OwnRadio = "own radio" | "own car" | "radio" | "car" | "car radio",
    }
}

fn known(campaign: &Campaign) -> Vec<(&Name, Option<String>)> {
    let people =
        campaign.cast().map(|it| (&it.name, it.details.get(&Detail::Address).map(ToString::to_string)));
    let recorded = campaign.addresses.iter().map(|(name, address)| (name, Some(address.to_string())));
    let places = campaign.mystery().into_iter().flat_map(|it| it.board().places);
    people.chain(recorded).chain(places.map(|(_, it)| (&it.name, Some(it.address.to_string())))).collect()
}

fn complete_known(typing: &Typing) -> Vec<Suggestion> {
    typing.among(known(typing.viewer.campaign).into_iter().map(|(name, _)| name.as_str()))
}

command! {
    /// Ask Dispatch for the address of a person or a place
    Dispatch("dispatch", Kind::PLAYER.detective()) => dispatch {
        /// Who or what
        about: Name => complete_known,
        /// How you call in. A public phone, unless told
        via: Option<Via>,
        r#as: Option<Actor>,
    }
}

fn dispatch(table: &mut Table, Dispatch { about, via, r#as }: Dispatch) -> Result {
    let who = table.awake_actor(&r#as)?;
    let (caller, name) = (&table.get(who)?.detective, table.name(who));
    let how = match via.unwrap_or_default() {
        _ if caller.private_investigator => refuse!(
            "Dispatch answers only the police, and {name} is a private investigator. Try `/roll locate`."
        ),
        Via::OwnRadio if !caller.car.as_ref().is_some_and(|car| car.radio) => {
            refuse!("{name}'s car has no radio. `/buy item:car radio` fits one, and a phone is free.")
        }
        Via::Phone => "gives a badge number from a public phone",
        Via::SquadCar => "calls in from a squad car",
        Via::OwnRadio => "calls in on the car radio",
    };
    let known = known(table.campaign);
    let answer = match names::find(about.as_str(), known.iter().map(|(name, _)| (name.as_str(), *name))) {
        Ok(found) => {
            match known.iter().find_map(|(name, address)| address.as_ref().filter(|_| *name == found)) {
                Some(address) => format!("Dispatch has **{found}** at {address}."),
                None => format!("Dispatch has no address on file for **{found}**."),
            }
        }
        Err(miss) => {
            let otherwise = if miss == Miss::Unknown && table.campaign.mystery().is_some() {
                "Dispatch knows the people and places on `/case board`."
            } else if miss == Miss::Unknown {
                "Dispatch knows only what the GM has recorded with `/address` or `/npc edit`."
            } else {
                ""
            };
            return Err(Refusal::miss(about.as_str(), miss, "person or place", otherwise));
        }
    };
    Ok(Reply::public().line(format!("**{name}** {how}.")).line(answer))
}

command! {
    /// Record the address of a place, for Dispatch to give out
    Address("address", Kind::GM.detective()) => address {
        /// The place
        place: Name,
        /// Where it is, or none to forget it
        address: Line,
    }
}

fn address(table: &mut Table, Address { place, address }: Address) -> Result {
    let addresses = &mut table.campaign.addresses;
    addresses.retain(|known, _| fold(known.as_str()) != fold(place.as_str()));
    let line = if is_cleared(address.as_str()) {
        format!("Dispatch has forgotten **{place}**.")
    } else if addresses.len() >= MOST_ADDRESSES {
        refuse!("Dispatch holds {MOST_ADDRESSES} places. Forget one with `address:none`.");
    } else {
        let line = format!("Dispatch now has **{place}** at {address}.");
        addresses.insert(place, address);
        line
    };
    Ok(table.private().line(line))
}
