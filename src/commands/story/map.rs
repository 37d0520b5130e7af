//! `/relate` and `/map`.

use rand::seq::IndexedRandom;

use super::setup::{self, any_of};
use crate::{
    campaign::secrets::Secret,
    commands::{
        complete::{Suggestion, Typing},
        paging,
        prelude::*,
    },
    rules::story::{plot::Tie, prompts},
    text::{escape, names::fold},
    views::picture::Picture,
};

const MOST_TIES: usize = 1000;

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

fn relate(table: &mut Table, options: Relate) -> Result {
    let (viewer, secret) = (table.viewer(), options.secret == Some(true));
    let (from, to, audience) = (viewer.find(&options.who)?, viewer.find(&options.to)?, viewer.audience());
    if from.id == to.id {
        refuse!("A tie takes two. Name someone else in `to`.");
    } else if !viewer.plays(from) && !viewer.plays(to) {
        viewer.need_gm("A tie between other people's characters")?;
    }
    let tie = Tie {
        from: from.id,
        to: to.id,
        close: options.close.unwrap_or(Tie::sounds_close(&options.how)),
        how: options.how,
        secret,
    };
    let line = format!("**{}** → **{}**: {}", from.name, to.name, tie.how);
    let same = |old: &Tie| {
        audience.may_see(Secret::Tie(old))
            && (old.from, old.to) == (tie.from, tie.to)
            && fold(old.how.as_str()) == fold(tie.how.as_str())
    };
    let private = table.private();
    let ties = &mut table.campaign.story.ties;
    let old = ties.iter().position(same).map(|at| ties.remove(at));
    let reply = match (options.remove == Some(true), old) {
        (true, None) => refuse!("There is no such tie. `/map list:true` shows each one in its own words."),
        (true, Some(old)) => {
            if old.secret { private } else { Reply::public() }.line(format!("No longer: {line}"))
        }
        (false, _) if ties.len() >= MOST_TIES => {
            refuse!("The map holds {MOST_TIES} ties. Take some off with `remove:true`.")
        }
        (false, _) => {
            ties.push(tie);
            if secret {
                private.line(format!("On the GM's map only: {line}"))
            } else {
                Reply::public().line(line)
            }
        }
    };
    Ok(reply.button(Button::new("Map", Map::default())))
}

command! {
    /// Give a tie to everyone who has none
    SuggestTies("suggest-ties", Kind::GM.story().unlisted()) => suggest_ties {}
}

fn suggest_ties(table: &mut Table, _: SuggestTies) -> Result {
    let cast: Vec<CharacterId> = table
        .campaign
        .cast()
        .filter(|it| views::story::is_cast(table.campaign, it))
        .map(|it| it.id)
        .collect();
    if cast.len() < 2 {
        refuse!("Ties take a cast. Add one first, with `/story cast`.");
    }
    let mut lines = Vec::new();
    for (at, &from) in cast.iter().enumerate() {
        // Tying each to someone earlier leaves no island.
        let others = if at == 0 { &cast[1..] } else { &cast[..at] };
        let has_one = table.campaign.story.has_open_tie(from);
        if let Some(&to) = others.choose(&mut rand::rng()).filter(|_| !has_one) {
            let how = Name::clipped(any_of(prompts::TIES).as_str());
            lines.push(format!("{} {how} {}.", table.name(from), table.name(to)));
            table.campaign.story.ties.push(Tie {
                from,
                to,
                close: Tie::sounds_close(&how),
                how,
                secret: false,
            });
        }
    }
    let mut reply = setup::show(table, setup::Show {})?;
    reply.field(
        "New ties",
        if lines.is_empty() { "Everyone has one already.".to_owned() } else { lines.join("\n") },
    );
    Ok(reply)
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
    let mut reply = if for_gms { table.private() } else { Reply::public() }.line("**The Relationship Map**");
    let map = views::story::map::of(table.campaign, reply.audience);
    if map.people.is_empty() {
        refuse!(
            "There is nobody to draw yet. `/character create` and `/story cast` add people, and `/relate` ties them."
        );
    } else if list == Some(true) {
        paging::show(&mut reply, map.facts().iter().map(|fact| escape(fact)).collect(), &page, |page| Map {
            secret,
            list,
            page,
        });
        return Ok(reply);
    }
    reply.pictures.push(Picture::Map(map));
    reply.buttons.push(Button::new("In words", Map { secret, list: Some(true), page: None }));
    reply
        .buttons
        .extend((!for_gms).then(|| Button::new("GM's map", Map { secret: Some(true), ..Map::default() })));
    Ok(reply)
}
