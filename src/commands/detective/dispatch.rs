//! This module handles `/dispatch`, with which a police detective asks for an address, and
//! `/address`, with which a GM records one.

use crate::{
    campaign::MOST_ADDRESSES, commands::case::find, handler::prelude::*,
    parse::case_file::fields::normalised, text::names, views::detective::dispatch::Via,
};

/// Returns the people and places that Dispatch can look up, each with its address if it has one. To
/// avoid spoilers, a player gets an unmet NPC only if `asked` is the NPC's full name, and a
/// recorded place only if `asked` matches whole words of its name.
fn known<'a>(viewer: Viewer<'a>, asked: Option<&Name>) -> Vec<(&'a Name, Option<Line>)> {
    let campaign = viewer.campaign;
    let words = asked.map(|it| format!(" {} ", fold(&normalised(it.as_str()))));
    let people = asked.map_or(Vec::from_iter(viewer.visible_characters()), |name| {
        viewer.nameable(name).collect()
    });
    let people = people.into_iter().map(|it| {
        (
            &it.name,
            it.details.get(&Detail::Address).map(ToLine::to_line),
        )
    });
    let is_asked = |name: &Name| {
        viewer.is_trusted()
            || words
                .as_ref()
                .is_some_and(|words| format!(" {} ", fold(name.as_str())).contains(words))
    };
    let recorded = campaign
        .addresses
        .iter()
        .filter(|it| is_asked(it.0))
        .map(|(name, address)| (name, Some(address.to_line())));
    let places = find::boards(viewer)
        .flat_map(|board| board.places())
        .map(|(_, it)| (&it.name, it.address.as_ref().map(ToLine::to_line)));
    people.chain(recorded).chain(places).collect()
}

fn complete_known(typing: &Typing) -> Vec<Suggestion> {
    typing.among(
        known(typing.viewer, None)
            .into_iter()
            .map(|(name, _)| name.as_str()),
    )
}

command! {
    /// Ask Dispatch for the address of a person or a place
    Dispatch("dispatch", CommandKind::PLAYER.detective()) => dispatch {
        /// Who or what
        about: Name => complete_known,
        /// How you call in (default: a public phone)
        via: Option<Via>,
        r#as: Option<Actor>,
    }
}

fn dispatch(ctx: &mut Context, Dispatch { about, via, r#as }: Dispatch) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    let via = via.unwrap_or_default();
    let caller @ Character {
        name,
        detective: sheet,
        ..
    } = ctx.get(who)?;
    if sheet.private_investigator {
        refuse!(
            "Dispatch answers only the police, and {} is a private investigator. Try `/roll locate`.",
            name
        );
    } else if via == Via::OwnRadio && !sheet.car.as_ref().is_some_and(|car| car.radio) {
        refuse!(
            "{}'s car has no radio. `/buy item:car radio` fits one, and a phone is free.",
            name
        );
    }
    let known = known(ctx.viewer(), Some(&about));
    let otherwise = text!(
        "Dispatch knows the people and places on `/case board`, and what the GM has recorded with `/address`."
    );
    let found = names::find(
        about.as_str(),
        known.iter().map(|(name, _)| (name.as_str(), *name)),
    );
    let found =
        found.map_err(|miss| Refusal::miss(about.as_str(), miss, "person or place", otherwise))?;
    let address = known
        .iter()
        .filter(|(name, _)| *name == found)
        .find_map(|(_, address)| address.as_ref());
    let mut reply = views::detective::dispatch::answer(caller, via, found, address);
    reply.facts.cast.extend(
        ctx.viewer()
            .nameable(&about)
            .filter(|it| std::ptr::eq(&it.name, found))
            .map(|it| it.id),
    );
    ctx.undo_flags.reveals = true;
    ctx.answer(reply)
}

command! {
    /// Record the address of a place, for Dispatch to give out
    Address("address", CommandKind::GM.detective()) => address {
        /// The place
        place: Name,
        /// Where it is, or none to forget it
        address: Phrase,
    }
}

fn address(ctx: &mut Context, Address { place, address }: Address) -> Result {
    let address = Some(address).filter(|it| !is_cleared(it.as_str()));
    ctx.answer(views::detective::dispatch::recorded(
        ctx.audience(),
        &place,
        address.as_ref(),
    ))?;
    if !ctx.record(|it| it.set_address(place, address)) {
        refuse!(
            "Dispatch holds {} places. Forget one with `address:none`.",
            MOST_ADDRESSES
        );
    }

    Ok(())
}
