//! `/combat move` and `/combat task`.

use super::combat;
use crate::{handler::prelude::*, text::vocabulary::vocabulary};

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

fn step(
    table: &mut Table,
    Move {
        direction,
        modifier,
        dice,
        r#as,
    }: Move,
) -> Result {
    combat::current(table)?;
    let who = table.settle_free_actor(&r#as)?;
    table.play(|referee| {
        referee.step(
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
    Task("combat task", Kind::PLAYER.detective()) => task {
        /// What
        what: Line => complete_task,
        r#as: Option<Actor>,
    }
}

fn task(table: &mut Table, Task { what, r#as }: Task) -> Result {
    combat::current(table)?;
    let who = table.settle_free_actor(&r#as)?;
    table.play(|referee| referee.do_task(who, what))
}
