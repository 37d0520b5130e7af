//! A turn in combat: one skill and one environment task.

use crate::{commands::prelude::*, rules::detective::combat::Turn};

/// Uses up the actor's skill for this turn, if they or their target are in a fight here.
pub fn spend_skill(table: &mut Table, actor: CharacterId, target: Option<CharacterId>) -> Result<()> {
    spend(table, actor, target, |turn| &mut turn.skill_used, "used a skill")
}

/// Players are held to their turn. A GM is only warned.
fn spend(
    table: &mut Table,
    actor: CharacterId,
    target: Option<CharacterId>,
    part: fn(&mut Turn) -> &mut bool,
    did: &str,
) -> Result<()> {
    let name = table.name(actor);
    let up = table
        .place()
        .combat
        .as_ref()
        .and_then(|combat| combat.turn.who)
        .map_or("Nobody".to_owned(), |who| table.name(who));
    let Some(combat) = &mut table.place_mut().combat else { return Ok(()) };
    let (wrong, instead) = if !combat.has(actor) {
        if !target.is_some_and(|target| combat.has(target)) {
            return Ok(());
        }
        (format!("{name} is not in this fight."), "Roll initiative with `/combat join` first.")
    } else if combat.turn.who != Some(actor) {
        (format!("{up} has the turn, not {name}."), "Wait for the tracker to call you.")
    } else if std::mem::replace(part(&mut combat.turn), true) {
        (
            format!("{name} has {did} this turn already."),
            "A turn is one skill and one task: `/combat next` ends it.",
        )
    } else {
        combat.under_way = true;
        return Ok(());
    };
    if !table.acts_as_gm() {
        refuse!("{wrong} {instead}");
    }
    table.aside(format!("{wrong} It went ahead, since you are running the game."));
    Ok(())
}
