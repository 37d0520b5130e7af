//! This module handles `/relate`, which ties two characters together, and `/map`, which draws those
//! ties as the Relationship Map.

use rand::seq::IndexedRandom;

use super::setup;
use crate::{
    handler::{prelude::*, random::pick_unused},
    picture::Picture,
    rules::story::{
        archetype::Archetype,
        plot::{MOST_TIES, Tie},
    },
    text::names::are_same,
};

fn complete_how(typing: &Typing) -> Vec<Suggestion> {
    let ties = setup::ideas(typing.viewer.campaign)
        .into_iter()
        .flat_map(|it| &it.ties)
        .map(String::as_str);
    typing.among(
        [
            "sister",
            "brother",
            "parent",
            "lover",
            "ex-lover",
            "married to",
        ]
        .into_iter()
        .chain(ties),
    )
}

command! {
    /// Tie two characters together on the Relationship Map
    ///
    /// A player can tie their own character to anyone. Relatives and lovers are drawn close together.
    Relate("relate", CommandKind::PLAYER.story()) => relate {
        /// The first character
        who: Name => complete::characters,
        /// The second character
        to: Name => complete::characters,
        /// What the first is to the second, such as sister or owes money to
        how: Name => complete_how,
        /// Keep it from all but the GM and the players of these two
        secret: Option<bool>,
        /// Remove this tie instead
        remove: Option<bool>,
        /// Whether they are relatives or lovers, if I guess wrong from the words
        close: Option<bool>,
        /// GM: a secret that not even the players of these two know
        unaware: Option<bool>,
    }
}

fn relate(
    ctx: &mut Context,
    Relate {
        who,
        to,
        how,
        secret,
        remove,
        close,
        unaware,
    }: Relate,
) -> Result {
    let viewer = ctx.viewer();
    let removes = remove == Some(true);
    let from = viewer.find(&who)?;
    let to = viewer.find(&to)?;
    let audience = viewer.audience();
    // Until the story begins, any player may add an open tie between cast members with no player.
    let story = &ctx.campaign.story;
    let is_spare = |it: &Character| it.is_npc() && views::story::has_role(&ctx.campaign, it);
    let is_shared =
        story.act.is_none() && !removes && secret.is_none() && is_spare(from) && is_spare(to);
    if from.id == to.id {
        refuse!("A tie takes two. Name someone else in `to`.");
    } else if !viewer.plays(from) && !viewer.plays(to) && !is_shared {
        viewer.need_gm("Adding a tie that does not involve your own character")?;
    }
    let close = close.unwrap_or(Tie::sounds_close(&how));
    let secret = secret.or(unaware) == Some(true);
    let unaware = unaware == Some(true);
    if unaware {
        viewer.need_trust("A tie that its own players do not know of")?;
    }
    let known = secret && !unaware && !(from.is_npc() && to.is_npc());
    // A secret tie has its own rule for who may see it, so its channel is not recorded.
    let made_in = ctx
        .campaign
        .private_place(ctx.caller.channel)
        .filter(|_| !secret);
    let mut tie = Tie {
        from: from.id,
        to: to.id,
        close,
        how,
        secret,
        known,
        made_in,
    };
    let same = |old: &Tie| {
        audience.may_see(Secret::Tie(&ctx.campaign, old))
            && old
                .made_in
                .is_none_or(|it| ctx.campaign.may_tell(audience, it))
            && (old.from, old.to) == (tie.from, tie.to)
            && are_same(old.how.as_str(), tie.how.as_str())
    };
    let old = ctx.campaign.story.ties.iter().position(same);
    let mut ties = ctx.campaign.story.ties.clone();
    match (removes, old.map(|at| ties.remove(at))) {
        (true, None) => {
            refuse!("There is no such tie. `/map list:true` shows each one in its own words.")
        }
        (true, Some(old)) => tie.secret = old.secret,
        (false, _) if ties.is_full() => {
            refuse!(
                "The map holds {} ties. Take some off with `remove:true`.",
                MOST_TIES
            )
        }
        (false, _) => ties.push(tie.clone()),
    }
    ctx.record(|it| it.story().ties = ties);
    ctx.answer(
        views::story::setup::tie(&ctx.campaign, &tie, removes, audience)
            .button(Button::new("Map", Map::default())),
    )
}

command! {
    /// Give a tie to everyone who has none
    SuggestTies("suggest-ties", CommandKind::PLAYER.story().unlisted()) => suggest_ties {}
}

fn suggest_ties(ctx: &mut Context, _: SuggestTies) -> Result {
    setup::need_gm_once_begun(ctx, "tying the cast")?;
    let ideas = setup::ideas(&ctx.campaign)?;
    let cast = ctx.campaign.cast().filter(|it| {
        views::story::has_role(&ctx.campaign, it) && it.story.archetype != Some(Archetype::Outsider)
    });
    let cast: Vec<CharacterId> = cast.map(|it| it.id).collect();
    if cast.len() < 2 {
        refuse!(
            "Suggesting ties needs at least two characters who are not Outsiders. Add more first, with `/story cast`."
        );
    }
    let mut story = ctx.campaign.story.clone();
    let had = story.ties.len();
    for (at, &from) in cast.iter().enumerate() {
        // Tying each character to an earlier one avoids making separate groups on the map.
        let others = if at == 0 { &cast[1..] } else { &cast[..at] };
        if let Some(&to) = others
            .choose(&mut rand::rng())
            .filter(|_| !story.has_open_tie(from))
        {
            let how = Name::clipped(pick_unused(
                &ideas.ties,
                story.ties.iter().map(|tie| tie.how.as_str()),
            ));
            story.ties.push(Tie {
                from,
                to,
                close: Tie::sounds_close(&how),
                how,
                secret: false,
                known: false,
                made_in: None,
            });
        }
    }
    ctx.record(|it| it.story().ties = story.ties.clone());
    let mut reply = setup::overview(&ctx.campaign);
    views::story::setup::new_ties(&mut reply, &ctx.campaign, &ctx.campaign.story.ties[had..]);
    ctx.answer(reply)
}

command! {
    /// Draw the Relationship Map
    Map("map", CommandKind::PLAYER.story().reads()) => map {
        /// In private, with your own secret ties, or for a GM everyone's
        secret: Option<bool>,
        /// In words, and not as a picture
        list: Option<bool>,
        page: Option<Page>,
    }
}

fn map(ctx: &mut Context, Map { secret, list, page }: Map) -> Result {
    let is_private = secret == Some(true);
    let audience = if is_private {
        ctx.audience()
    } else {
        Audience::Everyone
    };
    let mut reply = views::story::setup::map_heading(audience);
    let map = views::story::map::of(
        &ctx.campaign.as_known_to(ctx.campaign.listener(audience)),
        audience,
    );
    if map.people.is_empty() {
        refuse!(
            "There is nobody to draw yet. `/character create` and `/story cast` add people, and `/relate` ties them."
        );
    } else if list == Some(true) {
        let facts = map.facts();
        return ctx.answer(paging::page((reply, facts), &page, |page| Map {
            secret,
            list,
            page,
        }));
    }
    reply.card.pictures.push(Picture::Map(map));
    reply.offer(Button::new(
        "In words",
        Map {
            secret,
            list: Some(true),
            page: None,
        },
    ));
    if !is_private {
        reply.offer(Button::new(
            "With my secrets",
            Map {
                secret: Some(true),
                ..Map::default()
            },
        ));
    }
    ctx.answer(reply)
}
