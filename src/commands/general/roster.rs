//! Who plays which character.

use super::{character::editable, making};
use crate::commands::{
    complete::{Suggestion, Typing},
    detective::combat,
    paging,
    prelude::*,
};

fn complete_own(typing: &Typing) -> Vec<Suggestion> {
    typing.among(
        typing
            .viewer
            .campaign
            .characters
            .values()
            .filter(|it| typing.viewer.plays(it))
            .map(|it| it.name.as_str()),
    )
}

command! {
    /// Play another of your characters, or bring one out of retirement
    Switch("character switch", Kind::PLAYER) => switch {
        /// Which one
        name: Name => complete_own,
    }
}

fn switch(table: &mut Table, Switch { name }: Switch) -> Result {
    let (viewer, user) = (table.viewer(), table.caller.user);
    let retired = table.campaign.characters.values().filter(|it| it.retired && viewer.plays(it));
    let character =
        viewer.find_among(&name, table.campaign.characters_of(user)).or_else(|refusal| {
            match (viewer.find_among(&name, retired), viewer.find(&name)) {
                (Ok(character), _) => Ok(character),
                (_, Ok(other)) => refuse!(
                    "{} is not your character. A GM can hand them over with `/character assign`.",
                    other.name
                ),
                _ => Err(refusal),
            }
        })?;
    let who = character.id;
    making::check_name(table, &character.name, Some(who))?;
    table.get_mut(who)?.retired = false;
    table.campaign.make_active(user, who);
    Ok(table.private().line(format!("You are playing **{}**.", table.name(who))))
}

command! {
    /// List the players' characters
    List("character list", Kind::PLAYER.reads()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, options: List) -> Result {
    let campaign = &*table.campaign;
    let mut characters: Vec<&Character> = campaign.characters.values().collect();
    characters.sort_by_key(|it| (it.retired, !table.viewer().plays(it)));
    let row = |character: &Character| {
        let player = character.player?;
        let active = campaign.is_active(character);
        let state = [(active, "active"), (character.retired, "retired")]
            .into_iter()
            .filter(|it| it.0)
            .map(|it| it.1.to_owned());
        Some(dotted(
            [format!("**{}**", character.name), mention(player)]
                .into_iter()
                .chain(state)
                .chain(views::condition::conditions(character)),
        ))
    };
    let rows: Vec<String> = characters.into_iter().filter_map(row).collect();
    let mut reply = table.private();
    if rows.is_empty() {
        reply.say("Nobody has a character yet. `/character create name:Sam` makes one.");
    }
    paging::show(&mut reply, rows, &options.page, |page| List { page });
    Ok(reply)
}

command! {
    /// Take a character out of play, keeping the sheet
    Retire("character retire", Kind::PLAYER) => retire {
        /// Which one, if not your active character
        name: Option<Name> => complete::actors,
        r#as: Option<Actor>,
    }
}

fn retire(table: &mut Table, options: Retire) -> Result {
    let Character { id, name, .. } = editable(table, &options.name.map(Actor).or(options.r#as))?;
    let mut reply = Reply::public()
        .line(format!("**{name}** retires. The sheet is kept, and `/character switch` brings them back."));
    combat::leave_every_fight(table, id, &mut reply)?;
    table.get_mut(id)?.retired = true;
    Ok(reply)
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
    let who = table.target(&name)?;
    if table.get(who)?.is_npc() {
        table.viewer().need_trust("Handing over an NPC shows its sheet, so it")?;
    }
    let mut character = table.get(who)?.clone();
    if character.is_npc() {
        making::hand_to_player(table, &mut character, user);
    }
    table.campaign.characters.insert(who, Character { player: Some(user), ..character });
    table.campaign.story.unclaimed.remove(&who);
    table.campaign.make_active(user, who);
    if table.viewer().is_trusted() {
        table.campaign.rights.approve(user);
    }
    Ok(Reply::public().line(format!("**{}** is now played by {}.", table.name(who), mention(user))))
}
