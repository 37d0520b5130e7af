//! `/relate` and `/map`.

use rand::seq::IndexedRandom;

use super::setup;
use crate::{
    campaign::secrets::Secret,
    rules::story::{
        archetype::Archetype,
        plot::{MOST_TIES, Tie},
        prompts,
    },
    table::{prelude::*, secret_dice::another_of},
    text::{escape, names::fold},
    views::picture::Picture,
};

fn complete_how(typing: &Typing) -> Vec<Suggestion> {
    typing
        .among(["sister", "brother", "parent", "lover", "ex-lover", "married to"].iter().chain(prompts::TIES))
}

command! {
    /// Tie two characters together on the Relationship Map
    ///
    /// A player can tie their own character to anyone. Relatives and lovers are drawn close together.
    Relate("relate", Kind::PLAYER.story()) => relate {
        /// The first character
        who: Name => complete::characters,
        /// The second character
        to: Name => complete::characters,
        /// What the first is to the second, such as sister or owes money to
        how: Name => complete_how,
        /// Show it only on the GM's map
        secret: Option<bool>,
        /// Remove this tie instead
        remove: Option<bool>,
        /// Whether they are relatives or lovers, if I guess wrong from the words
        close: Option<bool>,
    }
}

fn relate(table: &mut Table, Relate { who, to, how, secret, remove, close }: Relate) -> Result {
    let (viewer, removes) = (table.viewer(), remove == Some(true));
    let (from, to, audience) = (viewer.find(&who)?, viewer.find(&to)?, viewer.audience());
    if from.id == to.id {
        refuse!("A tie takes two. Name someone else in `to`.");
    } else if !viewer.plays(from) && !viewer.plays(to) {
        viewer.need_gm("A tie between other people's characters")?;
    }
    let close = close.unwrap_or(Tie::sounds_close(&how));
    let mut tie = Tie { from: from.id, to: to.id, close, how, secret: secret == Some(true) };
    let same = |old: &Tie| {
        audience.may_see(Secret::Tie(old))
            && (old.from, old.to) == (tie.from, tie.to)
            && fold(old.how.as_str()) == fold(tie.how.as_str())
    };
    let ties = &mut table.campaign.story.ties;
    match (removes, ties.iter().position(same).map(|at| ties.remove(at))) {
        (true, None) => refuse!("There is no such tie. `/map list:true` shows each one in its own words."),
        (true, Some(old)) => tie.secret = old.secret,
        (false, _) if ties.is_full() => {
            refuse!("The map holds {MOST_TIES} ties. Take some off with `remove:true`.")
        }
        (false, _) => ties.push(tie.clone()),
    }
    table.answer(
        views::story::making::tie(table.campaign, &tie, removes, audience)
            .button(Button::new("Map", Map::default())),
    )
}

command! {
    /// Give a tie to everyone who has none
    SuggestTies("suggest-ties", Kind::GM.story().unlisted()) => suggest_ties {}
}

fn suggest_ties(table: &mut Table, _: SuggestTies) -> Result {
    let cast = table.campaign.cast().filter(|it| {
        views::story::is_cast(table.campaign, it) && it.story.archetype != Some(Archetype::Outsider)
    });
    let cast: Vec<CharacterId> = cast.map(|it| it.id).collect();
    if cast.len() < 2 {
        refuse!(
            "Ties take two of the cast, and an Outsider knows nobody. Add more first, with `/story cast`."
        );
    }
    let story = &mut table.campaign.story;
    let had = story.ties.len();
    for (at, &from) in cast.iter().enumerate() {
        // Tying each to someone earlier leaves no island.
        let others = if at == 0 { &cast[1..] } else { &cast[..at] };
        if let Some(&to) = others.choose(&mut rand::rng()).filter(|_| !story.has_open_tie(from)) {
            let how = Name::clipped(
                another_of(prompts::TIES, story.ties.iter().map(|tie| tie.how.as_str())).as_str(),
            );
            story.ties.push(Tie { from, to, close: Tie::sounds_close(&how), how, secret: false });
        }
    }
    let mut reply = setup::overview(table.campaign);
    views::story::making::new_ties(&mut reply, table.campaign, &table.campaign.story.ties[had..]);
    table.answer(reply)
}

command! {
    /// Draw the Relationship Map
    Map("map", Kind::PLAYER.story().reads()) => map {
        /// GM: in private, with the secret ties
        secret: Option<bool>,
        /// In words, and not as a picture
        list: Option<bool>,
        page: Option<Page>,
    }
}

fn map(table: &mut Table, Map { secret, list, page }: Map) -> Result {
    let for_gms = secret == Some(true);
    if for_gms {
        table.viewer().need_trust("The map with its secrets")?;
    }
    let audience = if for_gms { table.audience() } else { Audience::Everyone };
    let (mut reply, map) =
        (views::story::making::map_heading(audience), views::story::map::of(table.campaign, audience));
    if map.people.is_empty() {
        refuse!(
            "There is nobody to draw yet. `/character create` and `/story cast` add people, and `/relate` ties them."
        );
    } else if list == Some(true) {
        let facts = map.facts().iter().map(|fact| escape(fact)).collect();
        return table.answer(paging::page((reply, facts), &page, |page| Map { secret, list, page }));
    }
    reply.pictures.push(Picture::Map(map));
    reply.buttons.push(Button::new("In words", Map { secret, list: Some(true), page: None }));
    if !for_gms {
        reply.buttons.push(Button::new("GM's map", Map { secret: Some(true), ..Map::default() }));
    }
    table.answer(reply)
}
