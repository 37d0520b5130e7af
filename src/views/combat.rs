//! The turn tracker.

use super::{Reply, condition, dotted, name};
use crate::{
    campaign::{
        Campaign,
        secrets::{Audience, Secret},
    },
    rules::detective::combat::{Combat, Combatant},
    text::{clip, escape, joined},
};

/// Between turns a big fight shows only who is coming up.
const ROWS_BETWEEN_TURNS: usize = 8;
const LONGEST_NAME: usize = 32;

pub fn tracker(reply: &mut Reply, campaign: &Campaign, combat: &Combat, whole: bool) {
    match combat.turn.who {
        Some(who) => reply.say(format!("Round {} · **{}'s turn**", combat.round, name(campaign, who))),
        None if combat.order.is_empty() => reply.say("**Combat** · nobody is in it yet. Press Join."),
        None => reply.say("**Combat** · nobody can take a turn."),
    }
    let (out, mut standing): (Vec<&Combatant>, Vec<&Combatant>) =
        combat.order.iter().partition(|it| campaign.is_out(it.who));
    let mut more = 0;
    if !whole && standing.len() > ROWS_BETWEEN_TURNS {
        let current = standing.iter().position(|it| Some(it.who) == combat.turn.who).unwrap_or(0);
        standing.rotate_left(current);
        more = standing.split_off(ROWS_BETWEEN_TURNS).len();
    }
    for combatant in standing {
        let mark = if Some(combatant.who) == combat.turn.who { "▶" } else { "▫" };
        reply.say(format!("{mark} {} · {}", combatant.initiative, dotted(state(campaign, combatant))));
    }
    if combat.turn.skill_used || combat.turn.task_done {
        let used = [(combat.turn.skill_used, "the skill"), (combat.turn.task_done, "the task")];
        reply.say(format!(
            "Used this turn: {}",
            joined(used.iter().filter(|it| it.0).map(|it| it.1), " and ")
        ));
    }
    if more > 0 {
        reply.say(format!("and {more} more: `/combat show`"));
    }
    if !out.is_empty() {
        let briefly = |combatant: &&Combatant| {
            let dead = campaign.get(combatant.who).is_ok_and(|it| it.dead);
            format!("{} ({})", name(campaign, combatant.who), if dead { "Dead" } else { "Unconscious" })
        };
        reply.say(format!("Out: {}", joined(out.iter().map(briefly), ", ")));
    }
}

fn state(campaign: &Campaign, combatant: &Combatant) -> Vec<String> {
    let Ok(character) = campaign.get(combatant.who) else { return Vec::new() };
    let mut state = vec![escape(&clip(character.name.as_str(), LONGEST_NAME))];
    if character.detective.injuries.count > 0 {
        let open = Audience::Everyone.may_see(Secret::Sheet(character));
        state.push(if open { condition::injuries(character) } else { "hurt".to_owned() });
    }
    state.extend(condition::conditions(character));
    let mut standoffs = campaign.places.values().filter_map(|place| place.standoff.as_ref());
    state.extend(standoffs.any(|it| it.taker() == Some(character.id)).then(|| "behind a hostage".to_owned()));
    state
}
