//! `/cover`, `/release` and `/lift`.

use crate::handler::prelude::*;

command! {
    /// Take cover, or leave it
    ///
    /// With either side in cover, shooting is Cover & Shoot against half of Shoot, and the loser is hit. In combat it is free, on your own turn.
    Cover("cover", Kind::PLAYER.detective()) => cover {
        /// False to leave cover
        taken: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn cover(table: &mut Table, Cover { taken, r#as }: Cover) -> Result {
    let who = table.settle_free_actor(&r#as)?;
    table.play(|referee| referee.take_cover(who, taken.unwrap_or(true)))
}

command! {
    /// Move off, and so let go of someone you have subdued
    Release("release", Kind::PLAYER.detective()) => release {
        r#as: Option<Actor>,
    }
}

fn release(table: &mut Table, Release { r#as }: Release) -> Result {
    let who = table.settle_free_actor(&r#as)?;
    table.play(|referee| referee.release(who))
}

command! {
    /// See how much a character can lift or push
    Lift("lift", Kind::PLAYER.detective().reads()) => lift {
        /// The weight to try
        pounds: Option<Count<1, 99_999>>,
        r#as: Option<Actor>,
    }
}

fn lift(table: &mut Table, Lift { pounds, r#as }: Lift) -> Result {
    let character = table.reader(&r#as)?;
    table.answer(views::detective::combat::lift(
        table.audience_about(character.id),
        character,
        pounds.map(Count::get),
    ))
}
