//! This module handles `/combat move` and `/combat task`, two things that a fighter can do on their
//! turn besides attacking.

use super::combat;
use crate::handler::prelude::*;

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
    Move("combat move", CommandKind::PLAYER.detective()) => step {
        /// Which way
        direction: Direction,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        r#as: Option<Actor>,
    }
}

fn step(
    ctx: &mut Context,
    Move {
        direction,
        modifier,
        dice,
        r#as,
    }: Move,
) -> Result {
    combat::current(ctx)?;
    let who = ctx.settle_free_actor(&r#as)?;
    ctx.play(|referee| {
        referee.move_in_fight(
            who,
            direction == Direction::Away,
            &RollOptions::new(&modifier, &dice),
        )
    })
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
    Task("combat task", CommandKind::PLAYER.detective()) => task {
        /// What
        what: Phrase => complete_task,
        r#as: Option<Actor>,
    }
}

fn task(ctx: &mut Context, Task { what, r#as }: Task) -> Result {
    combat::current(ctx)?;
    let who = ctx.settle_free_actor(&r#as)?;
    ctx.play(|referee| referee.do_task(who, what))
}
