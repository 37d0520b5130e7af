//! This module shows a character's sheet, leaving out whatever the audience may not see.

use super::condition;
use crate::{
    card::{Outlet, Row},
    referee::counters::{InjuryCount, IpCount, Penalty, StressCount},
    rules::{
        Game,
        character::Detail,
        detective::PoliceAttitude,
        story::{ability::Ability, intimacy::IntimacyPoint},
    },
    text::{grouped, vocabulary::Vocabulary},
    views::{self, detective::penalties, name, prelude::*},
};

/// These details are shown even to an audience that may not see the rest of the sheet.
const PUBLIC_DETAILS: [Detail; 4] = [
    Detail::Occupation,
    Detail::Gender,
    Detail::Age,
    Detail::Look,
];

pub fn sheet(campaign: &Campaign, character: &Character, audience: Audience) -> Reply {
    let open = audience.may_see(Secret::Sheet(character));
    let mut reply = Reply::to(audience);
    reply.card.portrait = character.portrait.clone();
    let kind = match character.player {
        Some(player) => text!("played by {}", mention(player)),
        None if open && character.detective.boss => text!("NPC, Boss"),
        None => text!("NPC"),
    };
    let rules = campaign.settings.rules;
    let life = &character.detective;
    let mut kind = vec![kind];
    if open && rules.plays(Game::Detective) {
        kind.extend(
            (!character.is_npc())
                .then(|| text!("Rank {} · {} shift", life.career.rank, life.shift)),
        );
        kind.extend(
            life.private_investigator
                .then(|| text!("Private investigator")),
        );
    }
    reply.headline(character.name.to_string());
    reply.small(dotted(kind));
    let mut conditions = if rules.plays(Game::Detective) || character.dead {
        condition::conditions(character)
    } else {
        character
            .conditions
            .iter()
            .map(ToString::to_string)
            .collect()
    };
    conditions.extend(
        condition::wounds(character, audience)
            .into_iter()
            .filter(|_| rules.plays(Game::Story)),
    );
    if !conditions.is_empty() {
        reply.say(text!("**{}**", dotted(conditions)));
    }
    if open && campaign.settings.rules.plays(Game::Detective) {
        detective(&mut reply, character);
    }
    if open && (campaign.shows_the_story_game() || (character.is_npc() && rules.plays(Game::Story)))
    {
        story(&mut reply, campaign, character);
    }
    let details = character
        .details
        .iter()
        .filter(|(detail, _)| open || PUBLIC_DETAILS.contains(detail));
    // A player's text is shown without its formatting, because a bold line could be mistaken for
    // the sheet's own numbers.
    let shown = |text: &Prose| {
        if character.is_npc() {
            text.to_line()
        } else {
            text.as_str().to_line()
        }
    };
    reply.section(
        "About",
        details.map(|(detail, text)| text!("{}: {}", detail, shown(text))),
    );
    if !open {
        reply.small("The rest is for the GM's eyes.");
    }
    reply
}

pub fn trained_skills(character: &Character) -> String {
    dotted(
        character
            .detective
            .skills
            .trained()
            .into_iter()
            .map(|(skill, level)| format!("{skill} {level}")),
    )
}

pub fn abilities(character: &Character) -> String {
    dotted(
        Ability::ALL
            .iter()
            .map(|&ability| format!("{ability} {}", character.story.abilities.score(ability))),
    )
}

pub fn intimacy(character: &Character) -> String {
    IpCount::of(character).to_string()
}

fn detective(reply: &mut Reply, character: &Character) {
    let sheet = &character.detective;
    let injuries = InjuryCount::of(character);
    reply.show(format!("{injuries} {}", injuries.track()));
    reply.show(format!(
        "Stress {} {}",
        sheet.stress.0,
        StressCount::of(character).track()
    ));
    reply.show(dotted([
        Penalty::of(character).to_string(),
        format!("Detective Dice {}", sheet.detective_dice),
    ]));
    for (cure, row) in penalties::curable(character)
        .into_iter()
        .filter(|_| !character.dead)
    {
        reply.card.rows.push(Row {
            cure: Some(cure),
            ..Row::new(row, Outlet::Screen)
        });
    }
    penalties::other_effects(sheet)
        .into_iter()
        .for_each(|line| reply.show(line));
    reply.divider();
    let trained = trained_skills(character);
    let knacks = &sheet.knacks;
    reply.show(if trained.is_empty() {
        text!("Every skill is at 1")
    } else {
        text!("**{}**", trained)
    });
    let knacks = joined(
        knacks
            .known
            .iter()
            .map(ToString::to_string)
            .chain(knacks.own.iter().map(|it| it.name.to_string())),
        ", ",
    );
    if !knacks.is_empty() {
        reply.show(format!("Abilities: {knacks}"));
    }
    let police = sheet.police.map(|it| {
        format!(
            "{} the police",
            if it == PoliceAttitude::Likes {
                "Likes"
            } else {
                "Dislikes"
            }
        )
    });
    let rest = [
        condition::money(&sheet.wallet.balance),
        format!("Skill points {}", sheet.skill_points.total()),
        format!("Noir Points {}", sheet.career.noir_points),
        format!("Lift {} lb", sheet.lift_pounds()),
    ];
    reply.show_small(dotted(
        rest.into_iter()
            .chain(sheet.car.as_ref().map(|car| car.model.to_string()))
            .chain(police),
    ));
}

fn story(reply: &mut Reply, campaign: &Campaign, character: &Character) {
    let sheet = &character.story;
    let nature = dotted(
        sheet
            .archetype
            .iter()
            .map(ToString::to_string)
            .chain(sheet.traits.iter().map(ToString::to_string)),
    );
    reply.divider();
    if !nature.is_empty() {
        reply.show(text!("**{}**", nature));
    }
    reply.show(abilities(character));
    reply.show(format!(
        "{} · Plot Points {}",
        intimacy(character),
        sheet.plot_points
    ));
    let giver = |point: &IntimacyPoint| match point {
        IntimacyPoint::From(giver) => name(campaign, *giver),
        IntimacyPoint::Own | IntimacyPoint::Granted => "the GM".to_owned(),
    };
    let givers = Some(grouped(&sheet.intimacy.held, giver).join(", "))
        .filter(|it| !it.is_empty())
        .map(|it| format!(", from {it}"));
    reply.show(small(text!(
        "Fulfillment {}/{}{}",
        sheet.intimacy.held_count(),
        sheet.heart(),
        givers.unwrap_or_default()
    )));
    let enemies = joined(
        sheet
            .intimacy
            .enemies
            .iter()
            .map(|&who| name(campaign, who)),
        ", ",
    );
    if !enemies.is_empty() {
        reply.show(format!("Enemies: {enemies}"));
    }
    let worst = reply
        .audience
        .wounds_of(character)
        .0
        .last()
        .filter(|_| !character.dead);
    if let Some(&severity) = worst {
        reply.show(format!("Wounded: {}", views::story::wound_effect(severity)));
    }
}

pub fn leaning(archetype: crate::rules::story::archetype::Archetype) -> String {
    let (high, low) = archetype.leaning();
    let leaning = joined(
        high.map(|it| format!("High {it}"))
            .into_iter()
            .chain(low.map(|it| format!("Low {it}"))),
        ", ",
    );
    if leaning.is_empty() {
        "Knows nobody at the start".to_owned()
    } else {
        leaning
    }
}
