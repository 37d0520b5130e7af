//! This module holds the views of the story game. This file shows a story's overview: its premise,
//! its cast, the pool of Intimacy Points and the conclusion.

pub mod map;
pub(super) mod moves;
pub mod prompt;
pub mod scene;
pub mod setup;
pub(super) mod violence;

use super::name;
use crate::{
    campaign::settings::Consent,
    rules::{
        character::Detail,
        story::{archetype::Archetype, intimacy::IntimacyPoint, plot::Act, wound::Severity},
    },
    views::prelude::*,
};

pub fn wound_effect(severity: Severity) -> &'static str {
    match severity {
        Severity::Minor => "-1 to all tests, for this scene.",
        Severity::Major => "-2 to Fists and Feet and -1 to the rest, for this session.",
        Severity::Mortal => {
            "dying. All tests are at -2 and cost an IP, and Fists and Feet cannot be used."
        }
    }
}

pub fn violence_level(level: u32) -> &'static str {
    match level {
        0 => "words",
        1 => "bare hands",
        2 => "clubs and knives",
        _ => "guns, explosives, poison, drowning",
    }
}

pub fn act(act: Act) -> &'static str {
    match act {
        Act::Introduction => "set the background and the mood",
        Act::One => "people meet, and the first complications come",
        Act::Two => "the conflict is in the open, and trust gets broken",
        Act::Three => "someone wins and someone loses",
        Act::Conclusion => {
            "tie the loose ends, then everyone tells an epilogue, a favourite scene and what worked"
        }
    }
}

/// Returns whether a character has a public role in the story: as a player's character, as an
/// unclaimed part or as the victim.
pub fn has_role(campaign: &Campaign, character: &Character) -> bool {
    let story = &campaign.story;
    !character.is_npc()
        || story.unclaimed.contains(&character.id)
        || story.victim == Some(character.id)
}

/// Says how many of the players' Intimacy Points are left. Points that came from NPCs are not
/// counted, because the total would reveal an NPC's Heart.
pub fn pool(campaign: &Campaign) -> String {
    let is_players = |holder: &Character, point: &IntimacyPoint| match point {
        IntimacyPoint::From(giver) => campaign.get(*giver).is_ok_and(|it| !it.is_npc()),
        IntimacyPoint::Own | IntimacyPoint::Granted => !holder.is_npc(),
    };
    let count = |points: fn(&Character) -> &Vec<IntimacyPoint>| {
        campaign
            .cast()
            .map(|it| {
                points(it)
                    .iter()
                    .filter(|point| is_players(it, point))
                    .count()
            })
            .sum::<usize>()
    };
    let own: u32 = campaign
        .cast()
        .filter(|it| !it.is_npc())
        .map(|it| it.story.intimacy.own)
        .sum();
    let left = own as usize + count(|it| &it.story.intimacy.held);
    format!(
        "The players' pool: {left} of {} IP left",
        left + count(|it| &it.story.intimacy.gone)
    )
}

pub(super) fn premise(reply: &mut Reply, campaign: &Campaign) {
    let story = &campaign.story;
    let setting = joined(story.place.iter().chain(&story.time), ", ");
    if !setting.is_empty() {
        reply.say(format!("Setting: {setting}"));
    }
    reply.say_all(
        story
            .macguffin
            .as_ref()
            .map(|it| format!("MacGuffin: {it}")),
    );
    let reason = story
        .reason
        .as_ref()
        .map(|reason| format!(" ({reason})"))
        .unwrap_or_default();
    reply.facts.cast.extend(story.victim);
    reply.say_all(
        story
            .victim
            .map(|victim| format!("Victim: {}{reason}", name(campaign, victim))),
    );
}

pub fn overview(campaign: &Campaign) -> Reply {
    let campaign = &*campaign.as_known_to(campaign.listener(Audience::Everyone));
    let story = &campaign.story;
    let mut reply = Reply::public().headed(
        story
            .act
            .map_or("Making the story".to_owned(), |it| it.to_string()),
    );
    story
        .act
        .into_iter()
        .for_each(|it| reply.small(format!("{}.", crate::text::capitalized(act(it)))));
    premise(&mut reply, campaign);
    if story.act.is_some() {
        reply.small(dotted([
            scene::session(campaign, &campaign.scenes.session),
            scene::title(campaign, Audience::Everyone, &campaign.scenes.main),
            pool(campaign),
        ]));
    }
    reply.facts.cast.extend(
        campaign
            .cast()
            .filter(|it| has_role(campaign, it))
            .map(|it| it.id),
    );
    let part = |it: &Character| {
        let player = it.player.map_or(text!("free"), mention);
        dotted(
            [text!("**{}**", it.name)]
                .into_iter()
                .chain(it.story.archetype.map(|it| it.to_line()))
                .chain([player]),
        )
    };

    reply.section(
        "Cast",
        campaign
            .cast()
            .filter(|it| has_role(campaign, it) && story.victim != Some(it.id))
            .map(part),
    );
    match (story.act, story.next_act()) {
        (None, _) => {
            reply.section("Looking after each other", [safety(campaign)]);
            reply.section("Still to do", to_do(campaign));
        }
        (Some(_), None) => conclusion(&mut reply, campaign),
        (Some(_), Some(_)) => {}
    }
    reply
}

fn safety(campaign: &Campaign) -> Line {
    let lists = [
        ("Lines", &campaign.limits.lines),
        ("Veils", &campaign.limits.veils),
    ];
    let lists = lists
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(|(kind, all)| text!("{}: {}", kind, joined(all, ", ")));
    let consent = match campaign.settings.consent {
        Consent::Ask => text!("Torture and seduction wait for the other player's answer."),
        Consent::Off => {
            text!(
                "Should torture and seduction wait for the other player's consent? If anyone wants that, press `Ask first`."
            )
        }
    };
    joined(
        lists.chain([text!("{} Anyone can `/pause`, unnamed.", consent)]),
        "\n",
    )
}

fn to_do(campaign: &Campaign) -> Vec<Line> {
    let story = &campaign.story;
    let cast: Vec<&Character> = campaign
        .cast()
        .filter(|it| has_role(campaign, it))
        .collect();
    let has_heart = cast
        .iter()
        .any(|it| it.story.archetype.is_some_and(Archetype::is_essential));
    let beliefs = [Detail::Needs, Detail::Wants, Detail::Fears];
    let steps = [
        (
            story.place.is_none() || story.time.is_none(),
            "Agree where and when it happens.",
        ),
        (
            story.macguffin.is_none() && story.victim.is_none(),
            "Pick a MacGuffin, a dead body, or both.",
        ),
        (
            story.victim.is_some() && story.reason.is_none(),
            "Say why the victim died.",
        ),
        (
            story.unclaimed.is_empty(),
            "Cast a few more characters than there are players.",
        ),
        (
            !cast.is_empty() && !has_heart,
            "Think of adding a Femme Fatale or an Innocent.",
        ),
        (
            cast.iter().all(|it| it.is_npc()),
            "Each player picks a character.",
        ),
        (
            cast.is_empty()
                || cast.iter().any(|it| {
                    !story.has_open_tie(it.id) && it.story.archetype != Some(Archetype::Outsider)
                }),
            "Tie everyone, and the victim above all, to someone.",
        ),
        (
            cast.iter().any(|it| {
                !it.is_npc() && !beliefs.iter().all(|belief| it.details.contains_key(belief))
            }),
            "Players fill in their Beliefs, with `/character edit`.",
        ),
    ];
    steps
        .into_iter()
        .filter(|(open, _)| *open)
        .map(|(_, step)| Wording(step).to_line())
        .collect()
}

/// Describes where a character's own Intimacy Points have gone, and any betrayals that involve the
/// character.
pub(super) fn intimacy_of(campaign: &Campaign, giver: &Character) -> Line {
    let mine = IntimacyPoint::From(giver.id);
    let own = &giver.story.intimacy;
    let count = |points: &[IntimacyPoint], which: IntimacyPoint| {
        points.iter().filter(|&&point| point == which).count()
    };
    let mut places = vec![
        (own.own as usize, "still their own".to_owned()),
        (count(&own.gone, IntimacyPoint::Own), "lost".to_owned()),
    ];
    for other in campaign.characters.values() {
        places.push((
            count(&other.story.intimacy.held, mine),
            format!("still with {}", other.name),
        ));
        let how = if other.dead { "gone with" } else { "spent by" };
        places.push((
            count(&other.story.intimacy.gone, mine),
            format!("{how} {}", other.name),
        ));
    }
    let places = series(
        places
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, place)| format!("{count} {place}")),
        "and",
    );
    let betrayed = (!own.enemies.is_empty()).then(|| {
        text!(
            "betrayed {}",
            series(own.enemies.iter().map(|&who| name(campaign, who)), "and")
        )
    });
    let betrayers = campaign
        .characters
        .values()
        .filter(|it| it.story.intimacy.enemies.contains(&giver.id));
    let wronged = Some(series(betrayers.map(|it| &it.name), "and"))
        .filter(|it| !it.is_empty())
        .map(|names| text!("betrayed by {}", names));
    dotted(
        [text!("**{}**", giver.name), places.to_line()]
            .into_iter()
            .filter(|it| !it.is_empty())
            .chain(betrayed)
            .chain(wronged),
    )
}

fn conclusion(reply: &mut Reply, campaign: &Campaign) {
    let story = &campaign.story;
    reply.section(
        "Where the intimacy went",
        campaign
            .cast()
            .filter(|it| !it.is_npc())
            .map(|it| intimacy_of(campaign, it)),
    );
    reply.section(
        "Loose ends",
        story
            .closing
            .values()
            .flat_map(|it| &it.loose_ends)
            .map(quote),
    );
    reply.section(
        "Epilogues",
        story
            .epilogues
            .iter()
            .map(|(&who, text)| text!("**{}**: {}", name(campaign, who), text)),
    );
    reply.section(
        "Favourite scenes",
        story
            .favourites
            .iter()
            .map(|(&user, text)| text!("{}: {}", mention(user), text)),
    );
    let worked = story
        .closing
        .iter()
        .filter_map(|(&user, it)| Some(text!("{}: {}", mention(user), it.worked.as_ref()?)));
    reply.section("What worked", worked);
}
