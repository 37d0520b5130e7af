//! This module handles the `/gear` commands, for a character's belongings and for the duty gear
//! that the police department lends.

use crate::{handler::prelude::*, text::names};

command! {
    /// Show a character's belongings and duty gear
    Show("gear show", CommandKind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
        page: Option<Page>,
    }
}

fn show(ctx: &mut Context, Show { r#as, page }: Show) -> Result {
    let character = ctx.readable_sheet(&r#as)?;
    let things = views::detective::goods::belongings(ctx.audience(), character);
    ctx.answer(paging::page(things, &page, |page| Show {
        r#as: Some(character.id.into()),
        page,
    }))
}

fn complete_armory(typing: &Typing) -> Vec<Suggestion> {
    typing.among([
        "revolver",
        "shotgun",
        "handcuffs",
        "nightstick",
        "flashlight",
        "camera",
        "fingerprint kit",
    ])
}

command! {
    /// Check out a weapon, handcuffs or other duty gear
    CheckOut("gear check-out", CommandKind::PLAYER.detective()) => check_out {
        /// What
        item: Name => complete_armory,
        r#as: Option<Actor>,
    }
}

fn check_out(ctx: &mut Context, CheckOut { item, r#as }: CheckOut) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.check_out(who, item))
}

fn complete_held(typing: &Typing, of: fn(&Character) -> Vec<&Name>) -> Vec<Suggestion> {
    typing.among(
        typing
            .visible_actor()
            .map(of)
            .unwrap_or_default()
            .into_iter()
            .map(Name::as_str),
    )
}

fn duty_gear(character: &Character) -> Vec<&Name> {
    character.detective.duty_gear.values().collect()
}

fn belongings(character: &Character) -> Vec<&Name> {
    character.detective.belongings.keys().collect()
}

fn find<T: Copy>(typed: &Name, among: &[(&Name, T)]) -> Result<T> {
    names::pick(typed.as_str(), among, |item| item.as_str()).map_err(|miss| {
        Refusal::miss(
            typed.as_str(),
            miss,
            "such gear",
            text!("`/gear show` lists what there is."),
        )
    })
}

command! {
    /// Hand duty gear back
    Return("gear return", CommandKind::PLAYER.detective()) => give_back {
        /// What
        item: Name => |typing| complete_held(typing, duty_gear),
        r#as: Option<Actor>,
    }
}

fn give_back(ctx: &mut Context, Return { item, r#as }: Return) -> Result {
    let character = ctx.readable_sheet(&r#as)?;
    let numbered: Vec<_> = character
        .detective
        .duty_gear
        .iter()
        .map(|(&number, item)| (item, number))
        .collect();
    let who = character.id;
    let number = find(&item, &numbered)?;
    ctx.play(|referee| referee.return_gear(who, number))
}

command! {
    /// Add something found or given to a character's belongings
    Add("gear add", CommandKind::PLAYER.detective()) => add {
        /// What
        item: Name,
        /// How many (default: 1)
        count: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

fn add(ctx: &mut Context, Add { item, count, r#as }: Add) -> Result {
    ctx.need_gm_if_strict("At a strict table, handing out gear")?;
    let who = ctx.settle_actor(&r#as)?;
    ctx.play_to(ctx.audience_about(who), |referee| {
        referee.add_gear(who, item, count.map_or(1, Count::get))
    })
}

command! {
    /// Lose, use up or give away a belonging
    Discard("gear drop", CommandKind::PLAYER.detective()) => discard {
        /// What
        item: Name => |typing| complete_held(typing, belongings),
        /// How many (default: 1)
        count: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

fn discard(ctx: &mut Context, Discard { item, count, r#as }: Discard) -> Result {
    let character = ctx.readable_sheet(&r#as)?;
    let held: Vec<_> = character
        .detective
        .belongings
        .keys()
        .map(|item| (item, item))
        .collect();
    let who = character.id;
    let item = find(&item, &held)?.clone();
    ctx.play_to(ctx.audience_about(who), |referee| {
        referee.drop_gear(who, item, count.map_or(1, Count::get))
    })
}
