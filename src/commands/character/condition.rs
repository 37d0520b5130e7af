//! This module handles `/character condition`, which toggles a condition that the GM names, such as
//! Handcuffed.

use crate::{handler::prelude::*, referee::adjust::SheetField, rules::character::MOST_CONDITIONS};

fn complete_condition(typing: &Typing) -> Vec<Suggestion> {
    let who = typing
        .invocation
        .args
        .get("who")
        .and_then(|name| typing.viewer.find(&Name::clipped(name)).ok());
    let held = who
        .into_iter()
        .flat_map(|it| it.conditions.iter().map(Name::as_str));
    typing.among(held.chain([
        "Handcuffed",
        "Gagged",
        "Blinded",
        "Prone",
        "Disarmed",
        "Tailed",
    ]))
}

command! {
    /// Put a condition of your own on anyone, or take it off again
    ///
    /// Everyone sees it, on the sheet and in a fight. It changes no roll by itself.
    Condition("character condition", CommandKind::GM.purpose(Purpose::Character)) => condition {
        /// On whom
        who: Name => complete::characters,
        /// Such as Handcuffed. One that they have comes off
        what: Name => complete_condition,
    }
}

fn condition(ctx: &mut Context, Condition { who, what }: Condition) -> Result {
    let who = ctx.viewer().find(&who)?.id;
    let folded = fold(what.as_str());
    if SheetField::candidates().any(|(name, _)| fold(&name) == folded) {
        refuse!(
            "{} is one of the game's own words. `/adjust` sets it.",
            what
        );
    }
    let mut character = ctx.get(who)?.clone();
    let held = character
        .conditions
        .iter()
        .position(|it| crate::text::names::are_same(it.as_str(), what.as_str()));
    match held {
        Some(at) => drop(character.conditions.remove(at)),
        None if character.conditions.is_full() => {
            refuse!(
                "{} has {} conditions already. Name one of those to take it off.",
                character.name,
                MOST_CONDITIONS
            )
        }
        None => character.conditions.push(what.clone()),
    }
    let reply = views::character::condition(&character, &what, held.is_none());
    ctx.record(|it| it.save_character(character));
    ctx.answer(reply)
}
