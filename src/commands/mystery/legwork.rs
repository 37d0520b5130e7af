//! `/search` and `/question`, and leaving off for the night.

use super::known;
use crate::{rules::mystery::Approach, table::prelude::*};

command! {
    /// Search a place in a generated case
    ///
    /// Even a miss finds something, but it takes two hours. The more dice succeed, the more you find and the sooner.
    Search("search", Kind::PLAYER.detective()) => search {
        /// Where
        place: Name => known::places,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn search(table: &mut Table, Search { place, modifier, dice, r#as }: Search) -> Result {
    let place = known::place(table, &place)?;
    let Some(me) = known::settle_detective(table, &r#as)? else { return Ok(()) };
    table.play(|referee| referee.search(me, place, &RollOptions::new(&modifier, &dice)))
}

command! {
    /// Question a suspect or a witness in a generated case
    ///
    /// Everyone has one approach that is a Level easier, and their look hints at it. Fear is quickest, and watching is slowest but offends nobody. Even a miss gets their story.
    Question("question", Kind::PLAYER.detective()) => question {
        /// Whom
        who: Name => known::people,
        /// How. Your best skill, unless told
        with: Option<Approach>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn question(table: &mut Table, Question { who, with, modifier, dice, r#as }: Question) -> Result {
    let person = known::person(table, &who)?;
    let Some(me) = known::settle_detective(table, &r#as)? else { return Ok(()) };
    table.play(|referee| referee.question(me, person, with, &RollOptions::new(&modifier, &dice)))
}

command! {
    /// Leave the case until the day shift starts
    KnockOff("knock-off", Kind::PLAYER.detective().unlisted()) => knock_off {}
}

fn knock_off(table: &mut Table, _: KnockOff) -> Result {
    let me = table.settle_actor(&None)?;
    table.play(|referee| referee.wait_for_day_shift(me))
}
