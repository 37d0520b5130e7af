//! This module holds the views of characters. The replies in this file are for creating a player's
//! character and for changing who plays it.

pub mod adjust;
pub mod condition;
pub mod notes;
pub mod npc;
pub mod sheet;

use crate::{
    campaign::MOST_CHARACTERS,
    referee::cast::CastError,
    rules::{Game, Rules, detective::skill::Skill},
    views::prelude::*,
};

pub const GONE: Wording =
    Wording("That character is no longer in this campaign. `/character list` shows who is.");
pub const NOBODY: Wording =
    Wording("Nobody has a character yet. `/character create name:Sam` makes one.");

pub fn created(character: &Character) -> Reply {
    let mut reply = Reply::public();
    reply.journal(text!("**{}** steps out of the rain.", character.name));
    reply
}

pub fn condition(character: &Character, what: &Name, is_on: bool) -> Reply {
    Reply::public().line(text!(
        "**{}** is {} **{}**.",
        character.name,
        if is_on { "now" } else { "no longer" },
        what
    ))
}

pub fn ready_made(character: &Character, player: UserId) -> Reply {
    let name = &character.name;
    let skills = sheet::trained_skills(character);
    let mut reply = Reply::public();
    reply.small(text!(
        "**{}** hangs up a wet hat, played by {}. {}",
        name,
        mention(player),
        skills
    ));
    reply
}

pub fn edited(character: &Character, options: Vec<String>) -> Reply {
    Reply::public().line(text!(
        "**{}**: {} saved.",
        character.name,
        series(options, "and")
    ))
}

pub fn trained(character: &Character, skill: Skill) -> Reply {
    Reply::public().line(text!(
        "**{}** trains to **{} {}**.",
        character.name,
        skill,
        character.detective.level(skill)
    ))
}

/// Shows a summary of a character who is being built, followed by `news` of the latest change.
pub fn progress(news: Reply, rules: Rules, character: &Character) -> Reply {
    let mut reply = Reply::public();
    reply.show(headline(&character.name));
    reply.show_small(text!("played by {}", super::player_of(character)));
    if rules.plays(Game::Detective) {
        let trained = Some(sheet::trained_skills(character)).filter(|it| !it.is_empty());
        reply.show(trained.map_or(text!("Every skill is at 1"), |it| text!("**{}**", it)));
        let left = character.detective.skill_points.total();
        reply.show(format!(
            "Skill points {left} {}",
            "●".repeat(if left > 12 { 0 } else { left as usize })
        ));
    }
    if rules.plays(Game::Story) {
        let archetype = character.story.archetype.map(|it| text!("**{}**", it));
        reply.show(dotted(
            archetype
                .into_iter()
                .chain([sheet::abilities(character).to_line()]),
        ));
    }
    reply.append(news);
    reply
}

/// Adds a note if any of the character's abilities go against their archetype.
pub fn against_type(reply: &mut Reply, character: &Character) {
    let Some(archetype) = character.story.archetype else {
        return;
    };
    let against = archetype.against_type(&character.story.abilities);
    if !against.is_empty() {
        reply.small(format!(
            "Against type for the {archetype}: {}. That is allowed.",
            series(against, "and")
        ));
    }
}

pub fn switched(audience: Audience, character: &Character) -> Reply {
    Reply::to(audience).line(text!("You are playing **{}**.", character.name))
}

pub fn retired(character: &Character) -> Reply {
    Reply::public().line(text!(
        "**{}** retires. The sheet is kept, and `/character switch` brings them back.",
        character.name
    ))
}

pub fn assigned(character: &Character, player: UserId) -> Reply {
    Reply::public().line(text!(
        "**{}** is now played by {}.",
        character.name,
        mention(player)
    ))
}

/// Returns a character's row in the list of players' characters, or `None` for an NPC.
pub fn row(campaign: &Campaign, character: &Character) -> Option<Line> {
    let mut parts = vec![text!("**{}**", character.name), mention(character.player?)];
    if campaign.is_active(character) {
        parts.push(text!("active"));
    }
    if character.retired {
        parts.push(text!("retired"));
    }
    Some(dotted(parts.into_iter().chain(
        condition::conditions(character).iter().map(String::to_line),
    )))
}

pub(super) fn refusal(out: &EventWriter, error: &CastError) -> Line {
    match error {
        CastError::NoName => {
            text!(
                "A name needs a letter in it, and cannot start with `#`. Try one such as `Sam Spade`."
            )
        }
        CastError::NameTaken(other) => {
            text!(
                "{} is in this campaign already. Pick another name, or add a surname.",
                out.name(other)
            )
        }
        CastError::Full => text!(
            "A campaign holds at most {} characters. A GM can make room with `/npc remove`.",
            MOST_CHARACTERS
        ),
    }
}

/// Says which of the levels that a player gave while rolling without a sheet were copied to the new
/// sheet, and which did not fit the budget.
pub fn remembered_dice(taken: &[String], left_out: &[String]) -> Vec<Line> {
    let taken =
        (!taken.is_empty()).then(|| text!("From your earlier rolls: {}.", taken.join(", ")));
    let left_out = (!left_out.is_empty()).then(|| {
        text!(
            "The budget has no room for {}. `/character edit` lets you choose.",
            left_out.join(", ")
        )
    });
    taken.into_iter().chain(left_out).collect()
}
