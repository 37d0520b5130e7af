//! This module handles `/cover`, `/release` and `/lift`: taking cover, letting go of a subdued
//! character, and testing how much a character can lift.

use crate::handler::prelude::*;

command! {
    /// Take cover, or leave it
    ///
    /// With either side in cover, shooting is Cover & Shoot against half of Shoot, and the loser is hit. In combat it is free, on your own turn.
    Cover("cover", CommandKind::PLAYER.detective()) => cover {
        /// False to leave cover
        taken: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn cover(ctx: &mut Context, Cover { taken, r#as }: Cover) -> Result {
    let who = ctx.settle_free_actor(&r#as)?;
    ctx.play(|referee| referee.take_cover(who, taken.unwrap_or(true)))
}

command! {
    /// Move off, and so let go of someone you have subdued
    Release("release", CommandKind::PLAYER.detective()) => release {
        r#as: Option<Actor>,
    }
}

fn release(ctx: &mut Context, Release { r#as }: Release) -> Result {
    let who = ctx.settle_free_actor(&r#as)?;
    ctx.play(|referee| referee.release(who))
}

command! {
    /// See how much a character can lift or push
    Lift("lift", CommandKind::PLAYER.detective().reads()) => lift {
        /// The weight to try
        pounds: Option<Count<1, 99_999>>,
        r#as: Option<Actor>,
    }
}

fn lift(ctx: &mut Context, Lift { pounds, r#as }: Lift) -> Result {
    let character = ctx.readable_sheet(&r#as)?;
    ctx.answer(views::detective::combat::lift(
        ctx.audience_about(character.id),
        character,
        pounds.map(Count::get),
    ))
}
