//! This module handles the commands that decide who plays which character: switching, listing,
//! retiring and assigning.

use crate::{handler::prelude::*, referee::cast};

fn complete_own(typing: &Typing) -> Vec<Suggestion> {
    let own = typing
        .viewer
        .campaign
        .characters
        .values()
        .filter(|it| typing.viewer.plays(it));
    typing.among(own.map(|it| it.name.as_str()))
}

command! {
    /// Play another of your characters, or bring one out of retirement
    Switch("character switch", CommandKind::PLAYER.purpose(Purpose::Character)) => switch {
        /// Which one
        name: Name => complete_own,
    }
}

fn switch(ctx: &mut Context, Switch { name }: Switch) -> Result {
    let viewer = ctx.viewer();
    let user = ctx.caller.user;
    let retired = ctx
        .campaign
        .characters
        .values()
        .filter(|it| it.retired && viewer.plays(it));
    let playing = viewer.find_among(&name, ctx.campaign.characters_of(user));
    let character = match (
        playing,
        viewer.find_among(&name, retired),
        viewer.find(&name),
    ) {
        (Ok(character), ..) | (_, Ok(character), _) => character,
        (.., Ok(other)) => {
            refuse!(
                "{} is not your character. A GM can hand them over with `/character assign`.",
                other.name
            )
        }
        (Err(refusal), ..) => return Err(refusal),
    };
    let who = character.id;
    let reply = views::character::switched(viewer.audience(), character);
    ctx.or_refuse(cast::check_name(&ctx.campaign, &character.name, Some(who)))?;
    let character = Character {
        retired: false,
        ..character.clone()
    };
    ctx.record(|it| it.save_as_active(character));
    ctx.answer(reply)
}

command! {
    /// List the players' characters
    List("character list", CommandKind::PLAYER.reads()) => list {
        page: Option<Page>,
    }
}

fn list(ctx: &mut Context, List { page }: List) -> Result {
    let mut characters: Vec<&Character> = ctx.campaign.characters.values().collect();
    characters.sort_by_key(|it| (it.retired, !ctx.viewer().plays(it)));
    let rows = characters
        .into_iter()
        .filter_map(|it| views::character::row(&ctx.campaign, it))
        .collect();
    ctx.answer(paging::page(
        paging::list(ctx.audience(), rows, views::character::NOBODY),
        &page,
        |page| List { page },
    ))
}

command! {
    /// Take a character out of play, keeping the sheet
    Retire("character retire", CommandKind::PLAYER.purpose(Purpose::Character)) => retire {
        /// Which one, if not your active character
        name: Option<Name> => complete::actors,
        r#as: Option<Actor>,
    }
}

fn retire(ctx: &mut Context, Retire { name, r#as }: Retire) -> Result {
    let character = ctx.settle_editable(&name.map(Actor).or(r#as))?;
    ctx.answer(views::character::retired(&character))?;
    ctx.play(|referee| referee.leave_every_fight(character.id))?;
    let retired = Character {
        retired: true,
        ..ctx.get(character.id)?.clone()
    };
    ctx.record(|it| it.save_character(retired));
    Ok(())
}

command! {
    /// Hand a character or an NPC to a player
    Assign("character assign", CommandKind::GM.purpose(Purpose::Character)) => assign {
        /// Which character
        name: Name => complete::characters,
        /// Their new player
        user: UserId,
    }
}

fn assign(ctx: &mut Context, Assign { name, user }: Assign) -> Result {
    let who = ctx.settle_target(&name)?;
    let mut character = ctx.get(who)?.clone();
    if character.is_npc() {
        ctx.viewer()
            .need_trust("Handing over an NPC shows its sheet, so it")?;
        cast::hand_to_player(&ctx.campaign, &mut character, user);
    }
    character.player = Some(user);
    ctx.record(|it| it.save_as_active(character));
    if ctx.viewer().is_trusted() {
        ctx.record(|it| it.rights().approve(user));
    }
    ctx.answer(views::character::assigned(ctx.get(who)?, user))
}
