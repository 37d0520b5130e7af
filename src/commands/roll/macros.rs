//! This module handles the `/macro` commands, which save, list and delete a player's named rolls.

use crate::{
    campaign::player_prefs::MOST_MACROS,
    handler::{
        prelude::*,
        preview,
        saved_rolls::{self, saved},
    },
    parse::{
        contest,
        roll::{self, TypedRoll},
    },
    rules::subject::Subject,
    text::names,
};

command! {
    /// Save a roll under a name, to use as /roll name
    Save("macro save", CommandKind::PLAYER.anywhere()) => save {
        /// What to call it
        name: Name,
        /// The roll, such as locate L3 N2
        roll: Phrase => preview::complete,
    }
}

fn save(ctx: &mut Context, Save { name, roll }: Save) -> Result {
    let viewer = ctx.viewer();
    let mut is_entered = false;
    for one in saved_rolls::rolls_in(viewer, roll.as_str())? {
        let typed = roll::parse(&contest::split(&one).map_or(one, |it| it.0))?;
        viewer.plan(
            &typed,
            viewer.own_character(&None)?,
            &RollOptions::default(),
        )?;
        is_entered |= typed.entered.is_some();
    }
    if saved_rolls::uses_a_macro(viewer, roll.as_str()) {
        refuse!("A macro cannot use another macro. Write the roll out.");
    }
    let is_a_roll = |it: TypedRoll| {
        it.words.is_empty() || Subject::candidates().any(|(known, _)| fold(known) == it.words)
    };
    if is_entered {
        refuse!("A macro is rolled afresh each time. Leave out the faces in brackets.");
    } else if name.as_str().contains('#') || roll::parse(name.as_str()).is_ok_and(is_a_roll) {
        refuse!(
            "`/roll` has its own meaning for {}. Pick another name, such as `sweep`.",
            name
        );
    }
    let reply = views::roll::macros::saved(ctx.audience(), &name, &roll);
    let user = ctx.caller.user;
    let count = ctx.record(|it| {
        let macros = &mut it.prefs(user).macros;
        macros.retain(|old, _| !names::are_same(old.as_str(), name.as_str()));
        macros.insert(name, roll);
        macros.len()
    });
    if count > MOST_MACROS {
        refuse!(
            "You have {} macros already. Make room with `/macro delete`.",
            MOST_MACROS
        );
    }
    ctx.answer(reply)
}

command! {
    /// List your saved rolls
    List("macro list", CommandKind::PLAYER.reads().anywhere()) => list {
        page: Option<Page>,
    }
}

fn list(ctx: &mut Context, List { page }: List) -> Result {
    let rows = saved(ctx.viewer())
        .map(|(name, roll)| views::roll::macros::row(name, roll))
        .collect();
    ctx.answer(paging::page(
        paging::list(ctx.audience(), rows, views::roll::macros::NONE),
        &page,
        |page| List { page },
    ))
}

fn complete_macro(typing: &Typing) -> Vec<Suggestion> {
    typing.among(saved(typing.viewer).map(|(name, _)| name.as_str()))
}

command! {
    /// Delete a saved roll
    Delete("macro delete", CommandKind::PLAYER.anywhere()) => delete {
        /// Which
        name: Name => complete_macro,
    }
}

fn delete(ctx: &mut Context, Delete { name }: Delete) -> Result {
    let found = names::find(
        name.as_str(),
        saved(ctx.viewer()).map(|(name, _)| (name.as_str(), name)),
    );
    let name = found.cloned().map_err(|miss| {
        Refusal::miss(
            name.as_str(),
            miss,
            "macro",
            text!("`/macro list` shows yours."),
        )
    })?;
    let user = ctx.caller.user;
    ctx.record(|it| it.prefs(user).macros.remove(&name));
    ctx.answer(views::roll::macros::deleted(ctx.audience(), &name))
}
