//! This module handles `/stress` and `/relax`, which add and remove stress.

use crate::{
    handler::prelude::*,
    rules::detective::{clock::Span, stress::TIME_TO_RELAX},
};

fn complete_cause(typing: &Typing) -> Vec<Suggestion> {
    typing.among([
        "a lost fight",
        "a humiliation",
        "an innocent not protected",
        "an escaped criminal",
        "illness",
        "a car crash",
        "trouble with the house",
        "a break-up",
        "a divorce",
    ])
}

command! {
    /// Add stress. Each 3 points of it give -1 to all rolls
    Stress("stress", CommandKind::PLAYER.detective()) => stress {
        /// What got to them
        cause: Option<Phrase> => complete_cause,
        /// How much (default: 1)
        points: Option<Count<1, 99>>,
        r#as: Option<Actor>,
    }
}

fn stress(
    ctx: &mut Context,
    Stress {
        cause,
        points,
        r#as,
    }: Stress,
) -> Result {
    let who = ctx.settle_actor(&r#as)?;
    ctx.play(|referee| referee.stress(who, points.map_or(1, Count::get), cause))
}

fn complete_activity(typing: &Typing) -> Vec<Suggestion> {
    typing.among([
        "the radio",
        "television",
        "a bath",
        "the pictures",
        "a bar",
        "a jog",
        "a jazz club",
    ])
}

command! {
    /// Unwind: every 2 hours remove 1 stress
    Relax("relax", CommandKind::PLAYER.detective()) => relax {
        /// How
        activity: Option<Phrase> => complete_activity,
        /// How many hours (default: 2)
        hours: Option<Span>,
        r#as: Option<Actor>,
    }
}

fn relax(
    ctx: &mut Context,
    Relax {
        activity,
        hours,
        r#as,
    }: Relax,
) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.relax(who, hours.unwrap_or(TIME_TO_RELAX), activity))
}
