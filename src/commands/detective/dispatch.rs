//! `/dispatch`, and the addresses that it knows.

use crate::{
    campaign::{Campaign, MOST_ADDRESSES},
    rules::character::Detail,
    table::prelude::*,
    text::names::{self, fold},
    views::dispatch::Via,
};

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
    let (who, via) = (table.settle_awake_actor(&r#as)?, via.unwrap_or_default());
    let caller @ Character { name, detective: sheet, .. } = table.get(who)?;
    if sheet.private_investigator {
        refuse!(
            "Dispatch answers only the police, and {name} is a private investigator. Try `/roll locate`."
        );
    } else if via == Via::OwnRadio && !sheet.car.as_ref().is_some_and(|car| car.radio) {
        refuse!("{name}'s car has no radio. `/buy item:car radio` fits one, and a phone is free.");
    }
    let known = known(table.campaign);
    let otherwise = match table.campaign.mystery() {
        Some(_) => "Dispatch knows the people and places on `/case board`.",
        None => "Dispatch knows only what the GM has recorded with `/address` or `/npc edit`.",
    };
    let found = names::find(about.as_str(), known.iter().map(|(name, _)| (name.as_str(), *name)));
    let found = found.map_err(|miss| Refusal::miss(about.as_str(), miss, "person or place", otherwise))?;
    let address = known.iter().filter(|(name, _)| *name == found).find_map(|(_, address)| address.as_ref());
    let reply = views::dispatch::answer(caller, via, found, address);
    table.marks.reveals = true;
    table.answer(reply)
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
    let address = Some(address).filter(|it| !is_cleared(it.as_str()));
    table.answer(views::dispatch::recorded(table.audience(), &place, address.as_ref()))?;
    let addresses = &mut table.campaign.addresses;
    addresses.retain(|known, _| fold(known.as_str()) != fold(place.as_str()));
    if address.is_some() && addresses.is_full() {
        refuse!("Dispatch holds {MOST_ADDRESSES} places. Forget one with `address:none`.");
    }
    addresses.extend(address.map(|address| (place, address)));
    Ok(())
}
