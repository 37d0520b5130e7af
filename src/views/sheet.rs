//! A character's sheet.

use super::{Reply, condition, dotted, mention, name};
use crate::{
    campaign::{
        Campaign,
        secrets::{Audience, Secret},
    },
    referee::counters::{InjuryCount, IpCount, Penalty},
    rules::{
        Game,
        character::{Character, Detail},
        detective::{Police, skill::Skill},
        story::{ability::Ability, intimacy::Point},
    },
    text::{Prose, escape, grouped, joined, vocabulary::Vocabulary},
};

/// What can be learnt of an NPC by looking.
const IN_PLAIN_SIGHT: [Detail; 4] = [Detail::Occupation, Detail::Gender, Detail::Age, Detail::Look];

pub fn sheet(campaign: &Campaign, character: &Character, audience: Audience) -> Reply {
    let open = audience.may_see(Secret::Sheet(character));
    let mut reply = Reply { portrait: character.portrait.clone(), ..Reply::to(audience) };
    let kind = match character.player {
        Some(player) => format!("played by {}", mention(player)),
        None if open && character.detective.boss => "NPC, Boss".to_owned(),
        None => "NPC".to_owned(),
    };
    reply.say(format!("**{}** · {kind}", character.name));
    let rules = campaign.settings.rules;
    let mut conditions = if rules.plays(Game::Detective) || character.dead {
        condition::conditions(character)
    } else {
        Vec::new()
    };
    conditions
        .extend(condition::wounds(character, audience).into_iter().filter(|_| rules.plays(Game::Story)));
    if !conditions.is_empty() {
        reply.say(format!("**{}**", dotted(conditions)));
    }
    if open && campaign.settings.rules.plays(Game::Detective) {
        detective(&mut reply, character);
    }
    if open && campaign.settings.rules.plays(Game::Story) {
        story(&mut reply, campaign, character);
    }
    let details = character.details.iter().filter(|(detail, _)| open || IN_PLAIN_SIGHT.contains(detail));
    // A player's own lines in bold could pass for the sheet's numbers.
    let shown = |text: &Prose| if character.is_npc() { text.to_string() } else { escape(text.as_str()) };
    reply.field("About", joined(details.map(|(detail, text)| format!("{detail}: {}", shown(text))), "\n"));
    if !open {
        reply.say("The rest is for the GM's eyes.");
    }
    reply
}

pub fn trained_skills(character: &Character) -> String {
    dotted(character.detective.skills.trained().into_iter().map(|(skill, level)| format!("{skill} {level}")))
}

pub fn abilities(character: &Character) -> String {
    dotted(
        Ability::ALL.iter().map(|&ability| format!("{ability} {}", character.story.abilities.score(ability))),
    )
}

pub fn intimacy(character: &Character) -> String {
    IpCount::of(character).to_string()
}

fn detective(reply: &mut Reply, character: &Character) {
    let sheet = &character.detective;
    let mut state = vec![dotted([
        InjuryCount::of(character).to_string(),
        format!("Stress {}", sheet.stress.0),
        Penalty::of(character).to_string(),
        format!("Detective Dice {}", sheet.detective_dice),
    ])];
    state.extend(super::burdens::burdens(sheet));
    state.extend(
        sheet.injuries.treated.then(|| "Seen by a doctor: the next full night heals everything".to_owned()),
    );
    state.extend(
        (!sheet.injuries.lasting.is_empty())
            .then(|| "Nothing heals until `/doctor` treats the lasting wounds".to_owned()),
    );
    reply.field("Condition", state.join("\n"));

    let trained = Some(trained_skills(character)).filter(|it| !it.is_empty()).map(|it| format!("**{it}**"));
    let untrained =
        Skill::ALL.iter().filter(|&&skill| sheet.level(skill) == 1).map(|skill| format!("{skill} 1"));
    let rest = format!(
        "Skill points {} · Noir Points {} · Lift {} lb",
        sheet.skill_points.total(),
        sheet.career.noir_points,
        sheet.lift_pounds()
    );
    let knacks = sheet
        .knacks
        .known
        .iter()
        .map(ToString::to_string)
        .chain(sheet.knacks.own.iter().map(|it| it.name.to_string()));
    let knacks = Some(joined(knacks, ", ")).filter(|it| !it.is_empty()).map(|it| format!("Abilities: {it}"));
    reply.field("Skills", joined(trained.into_iter().chain([dotted(untrained), rest]).chain(knacks), "\n"));

    let mut life = vec![condition::money(&sheet.wallet.balance)];
    if !character.is_npc() {
        life.push(format!("Rank {} · {} shift", sheet.career.rank, sheet.shift));
    }
    if sheet.private_investigator {
        life.push("Private investigator".to_owned());
    }
    life.extend(sheet.car.as_ref().map(|car| car.model.to_string()));
    life.extend(
        sheet
            .police
            .map(|it| format!("{} the police", if it == Police::Likes { "Likes" } else { "Dislikes" })),
    );
    reply.field("Life", dotted(life));
}

fn story(reply: &mut Reply, campaign: &Campaign, character: &Character) {
    let sheet = &character.story;
    let mut lines = Vec::new();
    let nature: Vec<String> = sheet
        .archetype
        .iter()
        .map(ToString::to_string)
        .chain(sheet.traits.iter().map(ToString::to_string))
        .collect();
    if !nature.is_empty() {
        lines.push(dotted(nature));
    }
    lines.push(abilities(character));
    lines.push(format!("{} · Plot Points {}", intimacy(character), sheet.plot_points));
    let giver = |point: &Point| match point {
        Point::From(giver) => name(campaign, *giver),
        Point::Own | Point::Granted => "the GM".to_owned(),
    };
    let givers = Some(grouped(&sheet.intimacy.held, giver).join(", "))
        .filter(|it| !it.is_empty())
        .map(|it| format!(", from {it}"));
    lines.push(format!(
        "Fulfillment {}/{}{}",
        sheet.intimacy.held_count(),
        sheet.heart(),
        givers.unwrap_or_default()
    ));
    let enemies = joined(sheet.intimacy.enemies.iter().map(|&who| name(campaign, who)), ", ");
    if !enemies.is_empty() {
        lines.push(format!("Enemies: {enemies}"));
    }
    let worst = reply.audience.wounds_of(character).0.last().filter(|_| !character.dead);
    lines.extend(worst.map(|&severity| format!("Wounded: {}", super::story::wound_effect(severity))));
    reply.field("Story", lines.join("\n"));
}

pub fn leaning(archetype: crate::rules::story::archetype::Archetype) -> String {
    let (high, low) = archetype.leaning();
    let leaning = joined(
        high.map(|it| format!("High {it}")).into_iter().chain(low.map(|it| format!("Low {it}"))),
        ", ",
    );
    if leaning.is_empty() { "Knows nobody at the start".to_owned() } else { leaning }
}
