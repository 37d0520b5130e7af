//! This module chooses what goes on the Relationship Map, leaving out whatever the audience may not
//! know.

use super::has_role;
use crate::{
    picture,
    rules::{
        character::{Detail, Presence},
        story::{intimacy::IntimacyPoint, plot::Tie},
    },
    text::clip,
    views::prelude::*,
};

/// If the cast is larger than this, the map leaves out the NPCs who have no role in the story, no
/// tie, no Enemy and no gift of Intimacy Points.
const MOST_DRAWN_IN_FULL: usize = 12;

pub fn of(campaign: &Campaign, audience: Audience) -> picture::Map {
    let ties: Vec<_> = campaign
        .story
        .ties
        .iter()
        .filter(|tie| audience.may_see(Secret::Tie(campaign, tie)))
        .collect();
    let bonded = |who: CharacterId| {
        campaign.cast().any(|it| {
            it.story.intimacy.held_from(who) > 0 || it.story.intimacy.enemies.contains(&who)
        })
    };
    let has_part = |it: &&Character| {
        let intimacy = &it.story.intimacy;
        let holds_a_gift = intimacy
            .held
            .iter()
            .any(|point| matches!(point, IntimacyPoint::From(_)));
        has_role(campaign, it)
            || ties.iter().any(|tie| tie.involves(it.id))
            || holds_a_gift
            || !intimacy.enemies.is_empty()
            || bonded(it.id)
    };
    let whole = campaign.cast().count() <= MOST_DRAWN_IN_FULL;
    let drawn: Vec<&Character> = campaign
        .cast()
        .filter(|it| {
            (whole && (it.presence == Presence::Met || audience == Audience::Gms)) || has_part(it)
        })
        .collect();
    let at = |who: CharacterId| drawn.iter().position(|it| it.id == who);
    let person = |it: &&Character| {
        let archetype = it
            .story
            .archetype
            .filter(|_| has_role(campaign, it) || audience.may_see(Secret::Sheet(it)))
            .map(|it| it.to_string());
        let detail = |detail| it.details.get(&detail).map(|text| clip(text.as_str(), 30));
        let caption = joined(
            archetype
                .or(detail(Detail::Occupation))
                .into_iter()
                .chain(detail(Detail::Age)),
            ", ",
        );
        picture::Person {
            name: it.name.as_str().to_owned(),
            caption,
            player: !it.is_npc(),
            dead: it.dead,
        }
    };
    let tie = |tie: &&Tie| {
        Some(picture::Tie {
            from: at(tie.from)?,
            to: at(tie.to)?,
            label: tie.how.as_str().to_owned(),
            close: tie.close,
            secret: tie.secret,
        })
    };
    let each = || {
        drawn
            .iter()
            .enumerate()
            .map(|(to, it)| (to, &it.story.intimacy))
    };
    let giver = |point: &IntimacyPoint| {
        if let IntimacyPoint::From(giver) = point {
            at(*giver)
        } else {
            None
        }
    };
    picture::Map {
        title: campaign
            .settings
            .name
            .as_ref()
            .map_or("Who is what to whom", |name| name.as_str())
            .to_owned(),
        people: drawn.iter().map(person).collect(),
        ties: ties.iter().filter_map(tie).collect(),
        gifts: each()
            .flat_map(|(to, it)| {
                it.held
                    .iter()
                    .filter_map(giver)
                    .map(move |from| picture::Gift {
                        from,
                        to,
                        points: 1,
                    })
            })
            .collect(),
        enemies: each()
            .flat_map(|(betrayer, it)| {
                it.enemies
                    .iter()
                    .filter_map(|&who| at(who))
                    .map(move |betrayed| (betrayed, betrayer))
            })
            .collect(),
        is_private: audience != Audience::Everyone,
    }
}
