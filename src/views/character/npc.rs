//! The people whom the GM plays. All of it is private, because Discord shows a public command's options.

use super::{condition, sheet};
use crate::{
    campaign::{
        Campaign,
        secrets::{Audience, Secret},
    },
    card,
    ids::CharacterId,
    referee::counters::InjuryCount,
    rules::{
        Game, Rules,
        character::{Character, Detail, Presence},
        detective::{extras::Stranger, skill::Skill},
    },
    text::{counted, vocabulary::Vocabulary},
    views,
    views::{Reply, dotted},
};

const BOSS_LEVEL: u32 = 6;

pub const NOBODY: &str = "There are no NPCs yet. `/npc create name:Thug` makes one.";

pub fn created(audience: Audience, rules: Rules, npc: &Character) -> Reply {
    summary(audience, rules, npc, "joins the cast")
}

pub fn changed(audience: Audience, rules: Rules, npc: &Character) -> Reply {
    summary(audience, rules, npc, "is changed")
}

fn summary(audience: Audience, rules: Rules, npc: &Character, what: &str) -> Reply {
    let mut reply = Reply::to(audience).line(format!("**{}** {what}.", npc.name));
    let is_open = audience.may_see(Secret::Sheet(npc));
    if is_open && rules.plays(Game::Detective) {
        reply.say(numbers(npc));
        if npc.detective.boss
            && Skill::ALL
                .iter()
                .all(|&skill| npc.detective.level(skill) < BOSS_LEVEL)
        {
            reply.say(format!("A Boss has some skill at {BOSS_LEVEL} or more, and this one has none. `/npc edit skills:shoot {BOSS_LEVEL}` gives one."));
        }
    }
    if is_open && rules.plays(Game::Story) {
        reply.say(sheet::abilities(npc));
    }
    reply
}

fn numbers(npc: &Character) -> String {
    let mut numbers = vec![InjuryCount::of(npc).to_string()];
    if npc.detective.boss {
        numbers.insert(0, "Boss".to_owned());
    }
    numbers.extend(
        npc.detective
            .difficulty
            .map(|it| format!("Difficulty {it}")),
    );
    if npc.detective.skills.cost() > 0 {
        numbers.push(sheet::trained_skills(npc));
    }
    dotted(numbers)
}

pub fn generated(reply: &mut Reply, npc: &Character, stranger: &Stranger) {
    reply.say(format!(
        "**{}**, {}, {}.",
        npc.name, stranger.age, stranger.occupation
    ));
    if reply.audience.may_see(Secret::Sheet(npc)) {
        reply.say(format!("Tell: {}.", stranger.tell));
        reply.small(numbers(npc));
    }
}

/// The one thing here that is for the table.
pub fn enters(npc: &Character) -> Reply {
    let mut reply = Reply {
        portrait: npc.portrait.clone(),
        ..Reply::public()
    }
    .headed(format!("Enter {}", npc.name));
    reply.say_all(
        [Detail::Occupation, Detail::Look]
            .iter()
            .filter_map(|it| npc.details.get(it))
            .map(|it| card::markup::quoted(&it.to_string())),
    );
    reply
}

pub fn extra(audience: Audience, extra: &Character) -> Reply {
    Reply::to(audience).line(format!("**{}** joins the cast as an extra.", extra.name))
}

pub fn removed(audience: Audience, npc: &Character) -> Reply {
    Reply::to(audience).line(format!("**{}** is gone from the campaign.", npc.name))
}

pub fn row(audience: Audience, rules: Rules, npc: &Character) -> String {
    let mut parts = vec![format!("**{}**", npc.name)];
    parts.extend((npc.presence == Presence::Hidden).then(|| "hidden".to_owned()));
    parts.extend(condition::conditions(npc));
    parts.extend(condition::wounds(npc, audience));
    if audience.may_see(Secret::Sheet(npc)) && rules.plays(Game::Detective) {
        parts.push(numbers(npc));
    }
    dotted(parts)
}

/// A heading, and a row for each of those who are seen.
pub fn points_of_view(
    audience: Audience,
    campaign: &Campaign,
    npc: &Character,
    seen: &[CharacterId],
) -> (Reply, Vec<String>) {
    let row = |&who: &CharacterId| {
        let view = npc.detective.view_of(who);
        let mut parts = vec![format!(
            "{} · **Point of View {}**",
            views::name(campaign, who),
            view.points
        )];
        let steps = view.points / 2;
        if steps != 0 {
            let way = if steps > 0 { "easier" } else { "harder" };
            parts.push(format!(
                "social checks are {} {way}",
                counted(steps.unsigned_abs(), "step", "steps")
            ));
        }
        if view.knows_police {
            parts.push("knows of the badge".to_owned());
        }
        dotted(parts)
    };
    let rows = seen
        .iter()
        .filter(|_| audience.may_see(Secret::PointOfView))
        .map(row)
        .collect();
    (
        Reply::to(audience).headed(format!("How {} sees them", npc.name)),
        rows,
    )
}
