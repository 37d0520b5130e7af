//! This module describes NPCs to the GM. The replies are private because Discord shows everyone the
//! options of a command that has a public reply, and those would reveal an NPC's numbers.

use super::{condition, sheet};
use crate::{
    referee::counters::InjuryCount,
    rules::{
        Game, Rules,
        character::{Detail, Presence},
        detective::{extras::Stranger, skill::Skill},
    },
    text::vocabulary::Vocabulary,
    views,
    views::prelude::*,
};

const BOSS_LEVEL: u32 = 6;

pub const NOBODY: Wording = Wording("There are no NPCs yet. `/npc create name:Thug` makes one.");

pub fn created(audience: Audience, rules: Rules, npc: &Character) -> Reply {
    summary(audience, rules, npc, "joins the cast")
}

pub fn changed(audience: Audience, rules: Rules, npc: &Character) -> Reply {
    summary(audience, rules, npc, "is changed")
}

fn summary(audience: Audience, rules: Rules, npc: &Character, what: &str) -> Reply {
    let mut reply = Reply::to(audience).line(text!("**{}** {}.", npc.name, what));
    let is_open = audience.may_see(Secret::Sheet(npc));
    if is_open && rules.plays(Game::Detective) {
        reply.say(stats(npc));
        if npc.detective.boss
            && Skill::ALL
                .iter()
                .all(|&skill| npc.detective.level(skill) < BOSS_LEVEL)
        {
            reply.say(text!("A Boss has some skill at {} or more, and this one has none. `/npc edit skills:shoot {}` gives one.", BOSS_LEVEL, BOSS_LEVEL));
        }
    }
    if is_open && rules.plays(Game::Story) {
        reply.say(sheet::abilities(npc));
    }
    reply
}

fn stats(npc: &Character) -> String {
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
    reply.say(text!(
        "**{}**, {}, {}.",
        npc.name,
        stranger.age,
        stranger.occupation
    ));
    if reply.audience.may_see(Secret::Sheet(npc)) {
        reply.say(format!("Tell: {}.", stranger.tell));
        reply.small(stats(npc));
    }
}

/// Introduces an NPC to the table. This is the only public reply in the module.
pub fn enters(npc: &Character) -> Reply {
    let mut reply = Reply::public().headed(format!("Enter {}", npc.name));
    reply.card.portrait = npc.portrait.clone();
    reply.say_all(
        [Detail::Occupation, Detail::Look]
            .iter()
            .filter_map(|it| npc.details.get(it))
            .map(quote),
    );
    reply
}

pub fn extra(audience: Audience, extra: &Character) -> Reply {
    Reply::to(audience).line(text!("**{}** joins the cast as an extra.", extra.name))
}

pub fn removed(audience: Audience, npc: &Character) -> Reply {
    Reply::to(audience).line(text!("**{}** is gone from the campaign.", npc.name))
}

pub fn row(audience: Audience, rules: Rules, npc: &Character) -> Line {
    let mut parts = Vec::from_iter((npc.presence == Presence::Hidden).then(|| "hidden".to_owned()));
    parts.extend(condition::conditions(npc));
    parts.extend(condition::wounds(npc, audience));
    if audience.may_see(Secret::Sheet(npc)) && rules.plays(Game::Detective) {
        parts.push(stats(npc));
    }
    dotted(
        [text!("**{}**", npc.name)]
            .into_iter()
            .chain(parts.iter().map(String::to_line)),
    )
}

/// Returns a heading, and a row with the NPC's Point of View of each character in `seen`.
pub fn points_of_view(
    audience: Audience,
    campaign: &Campaign,
    npc: &Character,
    seen: &[CharacterId],
) -> (Reply, Vec<Line>) {
    let row = |&who: &CharacterId| {
        let view = npc.detective.view_of(who);
        let mut parts = vec![text!(
            "{} · **Point of View {}**",
            views::name(campaign, who),
            view.points
        )];
        let steps = view.points / 2;
        if steps != 0 {
            let way = if steps > 0 { "easier" } else { "harder" };
            parts.push(text!(
                "social checks are {} {}",
                counted(steps.unsigned_abs(), "step", "steps"),
                way
            ));
        }
        if view.knows_police {
            parts.push(text!("knows of the badge"));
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
