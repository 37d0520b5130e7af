//! A turn in combat: one skill and one environment task.

use super::{combat, stance, tracker};
use crate::{
    campaign::decision::Stake,
    commands::{
        complete::{Suggestion, Typing},
        deciding::Rolled,
        prelude::*,
        rolling::{self, RollOptions},
    },
    rules::{detective::skill::Skill, trial::Trial},
    text::vocabulary::vocabulary,
};

/// What part of a turn an action takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Skill,
    Task,
    /// Nothing, but it has to be one's turn.
    Free,
}

/// Uses up part of the actor's turn, if they or their target are in a fight here.
/// Players are held to their turn. A GM is only warned.
pub fn spend(table: &mut Table, actor: CharacterId, target: Option<CharacterId>, part: Part) -> Result<()> {
    let name = table.name(actor);
    let up = table
        .place()
        .combat
        .as_ref()
        .and_then(|combat| combat.turn.who)
        .map_or("Nobody".to_owned(), |who| table.name(who));
    let Some(combat) = &mut table.place_mut().combat else { return Ok(()) };
    let one_of_each = "A turn is one skill and one task: `/combat next` ends it.";
    let (wrong, instead) = if !combat.has(actor) {
        if !target.is_some_and(|target| combat.has(target)) {
            return Ok(());
        }
        (format!("{name} is not in this fight."), "Roll initiative with `/combat join` first.")
    } else if combat.turn.who != Some(actor) {
        (format!("{up} has the turn, not {name}."), "Wait for the tracker to call you.")
    } else if part == Part::Skill && std::mem::replace(&mut combat.turn.skill_used, true) {
        (format!("{name} has used a skill this turn already."), one_of_each)
    } else if part == Part::Task && std::mem::replace(&mut combat.turn.task_done, true) {
        (format!("{name} has done a task this turn already."), one_of_each)
    } else {
        combat.under_way = true;
        combat::close_initiative(table);
        return Ok(());
    };
    if !table.acts_as_gm() {
        refuse!("{wrong} {instead}");
    }
    table.aside(format!("{wrong} It went ahead, since you are running the game."));
    Ok(())
}

/// Hours of rest do not fit in a turn. The unconscious are out of the fight, and a GM may rule otherwise.
pub fn need_peace(table: &Table, who: CharacterId) -> Result<()> {
    let fighting = combat::is_fighting(table, who) && !table.campaign.is_out(who);
    if fighting && !table.acts_as_gm() {
        refuse!("{} is in a fight. Wait for it to end, or get out with `/combat leave`.", table.name(who));
    }
    Ok(())
}

fn fighter(table: &mut Table, named: &Option<Actor>, part: Part) -> Result<CharacterId> {
    combat::current(table)?;
    let who = table.free_actor(named)?;
    if !combat::current(table)?.has(who) {
        refuse!("{} is not in this fight. Roll initiative with `/combat join` first.", table.name(who));
    }
    spend(table, who, None, part)?;
    Ok(who)
}

vocabulary! {
    pub enum Direction {
        Toward = "toward" | "towards" | "closer",
        Away = "away",
    }
}

command! {
    /// Move, as this turn's skill: Chase Rating in feet toward, or Flee Rating away
    ///
    /// Moving leaves cover, and lets go of anyone held.
    Move("combat move", Kind::PLAYER.detective()) => step {
        /// Which way
        direction: Direction,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn step(table: &mut Table, options: Move) -> Result {
    let who = fighter(table, &options.r#as, Part::Skill)?;
    let away = options.direction == Direction::Away;
    let throw = rolling::throw(
        table,
        who,
        if away { Skill::Flee } else { Skill::Chase },
        &RollOptions::new(&options.modifier, &options.dice),
    )?;
    let mut reply = Reply::public();
    Rolled::new(Trial::Rating(throw), Stake::Move { away }).resolve(table, &mut reply)?;
    stance::move_off(table, who, &mut reply)?;
    tracker::after_action(table, who, &mut reply);
    if away {
        let chase = super::chase::Chase { target: Some(by_id(who)), ..Default::default() };
        reply
            .buttons
            .push(Button::new("Give chase", chase).during(Moment::Combat(combat::current(table)?.id)));
    }
    Ok(reply)
}

fn complete_task(typing: &Typing) -> Vec<Suggestion> {
    typing.among([
        "draw a gun",
        "reload",
        "get in the car",
        "start the car",
        "open the door",
        "close the door",
        "lock the door",
        "pick something up",
        "stow something",
        "tip the table over",
    ])
}

command! {
    /// Do this turn's environment task, such as reloading or opening a door
    Task("combat task", Kind::PLAYER.detective()) => task {
        /// What
        what: Line => complete_task,
        r#as: Option<Actor>,
    }
}

fn task(table: &mut Table, Task { what, r#as }: Task) -> Result {
    let who = fighter(table, &r#as, Part::Task)?;
    let mut reply = Reply { quote: Some(what.to_string()), ..Reply::public() }
        .line(format!("That is **{}**'s task for the turn.", table.name(who)));
    tracker::after_action(table, who, &mut reply);
    Ok(reply)
}
