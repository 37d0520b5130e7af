//! How a character is doing, and what has just changed.

use super::Reply;
use crate::{
    campaign::secrets::{Audience, Secret},
    rules::{
        character::Character,
        detective::injury::{Damage, Fate},
        story::wound::Hurts,
    },
    text::{counted, grouped},
};

/// What anyone in the room can see.
pub fn conditions(character: &Character) -> Vec<String> {
    if character.dead {
        return vec!["Dead".to_owned()];
    }
    let mut conditions = Vec::new();
    if character.is_unconscious() {
        conditions.push("Unconscious".to_owned());
    }
    let stance = &character.detective.stance;
    conditions.extend(stance.held_by.map(|_| "Subdued".to_owned()));
    conditions.extend(stance.in_cover.then(|| "In cover".to_owned()));
    conditions.extend(grouped(&character.detective.injuries.lasting, ToString::to_string));
    conditions
}

pub fn injuries(character: &Character) -> String {
    format!("Injuries {}/{}", character.detective.injuries.count, character.detective.capacity())
}

pub fn money(character: &Character) -> String {
    format!("Money {}", character.detective.wallet.balance)
}

pub fn penalty(character: &Character) -> String {
    format!("Penalty {}", character.detective.penalties().total())
}

pub fn stress(character: &Character) -> String {
    match character.detective.penalties().total() {
        0 => format!("Stress {}", character.detective.stress.0),
        _ => format!("Stress {} · {}", character.detective.stress.0, penalty(character)),
    }
}

/// A counter to put after a sentence, if the audience may see the sheet.
pub fn tally(
    audience: Audience,
    character: &Character,
    counter: impl FnOnce(&Character) -> String,
) -> String {
    if audience.may_see(Secret::Sheet(character)) {
        format!(" {}", counter(character))
    } else {
        String::new()
    }
}

pub fn hurt(reply: &mut Reply, character: &Character, damage: Damage, fate: Fate) {
    let name = &character.name;
    let wound = damage.lasting.map(|wound| format!(" and a **{wound}**")).unwrap_or_default();
    let tally = tally(reply.audience, character, injuries);
    reply.say(format!("**{name}** takes {}{wound}.{tally}", counted(damage.points, "injury", "injuries")));
    match fate {
        Fate::Hurt => {}
        Fate::KnockedOut => reply.say(format!("{name} is **Unconscious**.")),
        Fate::Killed => reply.say(format!("{name} is **Dead**.")),
    }
}

/// A line of a character's counters, if the audience may see the sheet.
pub fn counters(reply: &mut Reply, character: &Character, counters: impl FnOnce(&Character) -> String) {
    if reply.audience.may_see(Secret::Sheet(character)) {
        reply.say(format!("{} · {}", character.name, counters(character)));
    }
}

/// The story game's wounds, as far as the audience knows of them.
pub fn seen_wounds(character: &Character, audience: Audience) -> &Hurts {
    let wounds = &character.story.wounds;
    if audience.may_see(Secret::Wounds(character)) { wounds.truth() } else { &wounds.known }
}

pub fn wounds(character: &Character, audience: Audience) -> Vec<String> {
    let seen = seen_wounds(character, audience).0.iter().rev().map(|severity| format!("{severity} Wound"));
    let veil =
        character.story.wounds.veiled.as_ref().map(|_| "only the GM knows how the torture went".to_owned());
    seen.chain(veil).filter(|_| !character.dead).collect()
}
