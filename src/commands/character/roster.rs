//! Who plays which character.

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
    Switch("character switch", Kind::PLAYER) => switch {
        /// Which one
        name: Name => complete_own,
    }
}

fn switch(table: &mut Table, Switch { name }: Switch) -> Result {
    let viewer = table.viewer();
    let user = table.caller.user;
    let retired = table
        .campaign
        .characters
        .values()
        .filter(|it| it.retired && viewer.plays(it));
    let playing = viewer.find_among(&name, table.campaign.characters_of(user));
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
    table.allow(cast::check_name(table.campaign, &character.name, Some(who)))?;
    table.get_mut(who)?.retired = false;
    table.campaign.make_active(user, who);
    table.answer(reply)
}

command! {
    /// List the players' characters
    List("character list", Kind::PLAYER.reads()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, List { page }: List) -> Result {
    let mut characters: Vec<&Character> = table.campaign.characters.values().collect();
    characters.sort_by_key(|it| (it.retired, !table.viewer().plays(it)));
    let rows = characters
        .into_iter()
        .filter_map(|it| views::character::row(table.campaign, it))
        .collect();
    table.answer(paging::page(
        paging::list(table.audience(), rows, views::character::NOBODY),
        &page,
        |page| List { page },
    ))
}

command! {
    /// Take a character out of play, keeping the sheet
    Retire("character retire", Kind::PLAYER) => retire {
        /// Which one, if not your active character
        name: Option<Name> => complete::actors,
        r#as: Option<Actor>,
    }
}

fn retire(table: &mut Table, Retire { name, r#as }: Retire) -> Result {
    let character = table.settle_editable(&name.map(Actor).or(r#as))?;
    table.answer(views::character::retired(&character))?;
    table.play(|referee| referee.leave_every_fight(character.id))?;
    table.get_mut(character.id)?.retired = true;
    Ok(())
}

command! {
    /// Hand a character or an NPC to a player
    Assign("character assign", Kind::GM) => assign {
        /// Which character
        name: Name => complete::characters,
        /// Their new player
        user: UserId,
    }
}

fn assign(table: &mut Table, Assign { name, user }: Assign) -> Result {
    let who = table.settle_target(&name)?;
    let mut character = table.get(who)?.clone();
    if character.is_npc() {
        table
            .viewer()
            .need_trust("Handing over an NPC shows its sheet, so it")?;
        cast::hand_to_player(table.campaign, &mut character, user);
    }
    table.campaign.keep(Character {
        player: Some(user),
        ..character
    });
    table.campaign.story.unclaimed.remove(&who);
    table.campaign.make_active(user, who);
    if table.viewer().is_trusted() {
        table.campaign.rights.approve(user);
    }
    table.answer(views::character::assigned(table.get(who)?, user))
}
