//! This module handles `/story cast`, which adds characters to a story, and `/story claim`, with
//! which a player takes one of them.

use rand::seq::SliceRandom;

use super::{scene, setup};
use crate::{
    commands::{
        character::{self, options, roster},
        table::form,
    },
    handler::{
        prelude::*,
        random::{UnloggedDice, pick_unused},
    },
    referee::cast::{hand_to_player, is_free},
    rules::{
        character::Presence,
        detective::extras::{Stranger, Threat},
        story::archetype::Archetype,
    },
};

/// A suggested cast has this many more characters than there are players.
const SPARE_PARTS: usize = 3;
const SMALLEST_CAST: usize = 6;

command! {
    /// Add characters for the players to pick from
    ///
    /// Make a few more than there are players. Those who are left when the story begins become NPCs.
    Cast("story cast", CommandKind::PLAYER.story()) => cast {
        /// Names with archetypes, such as Vera (Femme Fatale), Lenny (Creep)
        names: Option<Prose>,
        /// Have me make up a cast
        suggest: Option<bool>,
    }
}

fn add(
    ctx: &mut Context,
    name: Name,
    archetype: Option<Archetype>,
    details: Vec<(Detail, String)>,
) -> Result {
    let mut part = ctx.play(|referee| referee.new_character(name, None))?;
    options::set_abilities(ctx, &mut part, archetype, &None)?;
    options::describe(&mut part, details);
    ctx.record(|it| it.story().unclaimed.insert(part.id));
    ctx.record(|it| it.save_character(part));
    Ok(())
}

fn cast(ctx: &mut Context, Cast { names, suggest }: Cast) -> Result {
    setup::need_gm_once_begun(ctx, "adding to the cast")?;
    let entries = names
        .iter()
        .flat_map(|it| it.as_str().split([',', '\n', ';']));
    for entry in entries.filter(|it| !it.trim().is_empty()) {
        let (name, archetype) = match entry.split_once(['(', ':']) {
            Some((name, archetype)) => (name, Some(archetype.trim_matches([' ', ')']))),
            None => (entry, None),
        };
        add(
            ctx,
            Name::read(name)?,
            archetype.map(Archetype::read).transpose()?,
            Vec::new(),
        )?;
    }
    if suggest == Some(true) {
        for archetype in wanted_archetypes(&ctx.campaign) {
            add_stranger(ctx, archetype)?;
        }
    }
    let mut reply = setup::overview(&ctx.campaign);
    if ctx.campaign.story.act.is_some() {
        offer_claims(&ctx.campaign, &mut reply);
    }
    ctx.answer(reply)
}

/// Picks archetypes, at least one, to bring the cast up to size. Archetypes that nobody has come
/// first, and among those the essential ones.
fn wanted_archetypes(campaign: &Campaign) -> Vec<Archetype> {
    let living = campaign.cast().filter(|it| !it.dead);
    let players = living.clone().filter(|it| !it.is_npc()).count();
    let taken: Vec<Archetype> = living.filter_map(|it| it.story.archetype).collect();
    let size = (players + SPARE_PARTS).max(SMALLEST_CAST);
    let mut archetypes = Archetype::ALL.to_vec();
    archetypes.retain(|&it| {
        it != Archetype::Kid || !campaign.limits.avoided().has(SafetyTopic::Children)
    });
    archetypes.shuffle(&mut rand::rng());
    archetypes.sort_by_key(|it| (taken.contains(it), !it.is_essential()));
    archetypes.truncate(
        size.saturating_sub(players + campaign.story.unclaimed.len())
            .max(1),
    );
    archetypes
}

/// Adds a generated character who suits the archetype and shares no part of a name with the cast.
/// It adds nobody if 500 tries find no such character.
fn add_stranger(ctx: &mut Context, archetype: Archetype) -> Result {
    let is_cast = |it: &&Character| views::story::has_role(&ctx.campaign, it);
    let taken: Vec<&str> = ctx
        .campaign
        .cast()
        .filter(is_cast)
        .flat_map(|it| it.name.as_str().split(' '))
        .collect();
    let fits = |it: &Stranger| match archetype {
        _ if !is_free(&ctx.campaign, &Name::clipped(&it.name))
            || it.name.split(' ').any(|name| taken.contains(&name)) =>
        {
            false
        }
        Archetype::Kid | Archetype::Innocent | Archetype::Player => it.age < 28,
        Archetype::Patron | Archetype::Cornerstone | Archetype::Authority => it.age > 42,
        Archetype::FemmeFatale => it.gender == "woman",
        _ => true,
    };
    let Some(stranger) = (0..500)
        .map(|_| Threat::Bystander.stranger(&mut UnloggedDice))
        .find(fits)
    else {
        return Ok(());
    };
    let pasts = ctx
        .campaign
        .characters
        .values()
        .filter_map(|it| it.details.get(&Detail::Past));
    let details = vec![
        (Detail::Age, stranger.age.to_string()),
        (Detail::Gender, stranger.gender.to_owned()),
        (
            Detail::Past,
            pick_unused(
                &setup::ideas(&ctx.campaign)?.pasts,
                pasts.map(Prose::as_str),
            )
            .to_owned(),
        ),
    ];
    add(ctx, Name::clipped(&stranger.name), Some(archetype), details)
}

/// Returns the parts that someone who joins late may ask a GM for. These are the living NPCs who
/// have an archetype, and whom the table knows.
fn spare_parts(campaign: &Campaign) -> impl Iterator<Item = &Character> + Clone {
    let is_spare = |it: &&Character| {
        it.is_npc() && !it.dead && it.story.archetype.is_some() && it.presence == Presence::Met
    };
    campaign
        .cast()
        .filter(is_spare)
        .filter(|it| campaign.story.act.is_some() && !campaign.story.unclaimed.contains(&it.id))
}

command! {
    /// Ask to take over one of the cast, or to be brought into this channel's scene
    AskToJoin("ask-to-join", CommandKind::PLAYER.unlisted()) => ask_to_join {
        /// The NPC to play. With none, the caller's own character asks to enter the scene
        part: Option<Name>,
    }
}

/// An NPC's sheet may hold a GM's secrets by now, and a scene's cast is the GM's choice, so both
/// requests wait for a GM's button.
fn ask_to_join(ctx: &mut Context, AskToJoin { part }: AskToJoin) -> Result {
    let user = ctx.caller.user;
    let (who, request, answer) = match part {
        Some(name) => {
            let part = ctx.viewer().find_among(&name, spare_parts(&ctx.campaign))?;
            (
                part.id,
                text!("{} would like to play **{}**.", mention(user), part.name),
                Button::new(
                    "GM: hand them over",
                    roster::Assign {
                        name: by_id(part.id),
                        user,
                    },
                ),
            )
        }
        None => {
            let who = ctx.identify(&None)?;
            (
                who,
                text!("**{}** would like to enter this scene.", ctx.name(who)),
                Button::new(
                    "GM: bring them in",
                    scene::Join {
                        who: list_by_id([who]),
                    },
                ),
            )
        }
    };
    let mut reply = Reply::public().line(request).button(answer.primary());
    reply.ping(
        ctx.campaign.gm_of(who, ctx.caller.channel),
        "Someone would like to join in.",
    );
    ctx.answer(reply)
}

fn unclaimed(campaign: &Campaign) -> impl Iterator<Item = &Character> + Clone {
    campaign
        .cast()
        .filter(|it| it.is_npc() && !it.dead && campaign.story.unclaimed.contains(&it.id))
}

pub fn offer_claims(campaign: &Campaign, reply: &mut Reply) {
    let entry = |it: &Character| {
        let button = Button::new(
            format!("Claim {}", it.name.as_str()),
            Claim { name: by_id(it.id) },
        );
        Button {
            hint: it.story.archetype.map(|it| it.to_string()),
            ..button
        }
    };
    let ask = |it: &Character| {
        Button::new(
            format!("Ask to play {}", it.name.as_str()),
            AskToJoin {
                part: Some(by_id(it.id)),
            },
        )
    };
    reply.menu(
        "Players: pick your character",
        unclaimed(campaign)
            .map(entry)
            .chain(spare_parts(campaign).map(ask)),
    );
}

fn complete_unclaimed(typing: &Typing) -> Vec<Suggestion> {
    typing.among(unclaimed(typing.viewer.campaign).map(|it| it.name.as_str()))
}

command! {
    /// Pick one of the cast as your character
    Claim("story claim", CommandKind::PLAYER.story().purpose(Purpose::Character)) => claim {
        /// Which one
        name: Name => complete_unclaimed,
    }
}

fn claim(ctx: &mut Context, Claim { name }: Claim) -> Result {
    let viewer = ctx.viewer();
    let user = ctx.caller.user;
    let found = viewer.find_among(&name, unclaimed(&ctx.campaign));
    if let (Err(_), Ok(other)) = (&found, viewer.find(&name)) {
        refuse!(
            "{} is taken, or is the GM's to play. `/story show` lists who is free.",
            other.name
        );
    }
    let mut character = found?.clone();
    hand_to_player(&ctx.campaign, &mut character, user);
    let own = || character::Edit {
        r#as: Some(character.id.into()),
        ..Default::default()
    };
    let forms = [
        form::button(
            "Who they are",
            own(),
            &["name", "gender", "age", "past", "traits"],
        ),
        form::button(
            "Beliefs and Weakness",
            own(),
            &["needs", "wants", "fears", "weakness", "abilities"],
        ),
    ];
    let buttons = forms.map(|button| button.only_for(user));
    ctx.answer(views::story::setup::claimed(user, &character).buttons(buttons))?;
    ctx.record(|it| it.save_as_active(character));
    Ok(())
}
