//! This module handles the `/time` commands, which show, advance and set the game's clock.

use crate::{
    handler::prelude::*,
    parse::{date, time, time::LONGEST},
    rules::detective::clock::Span,
};

command! {
    /// Show the game's date and time, and what is due next
    Show("time show", CommandKind::PLAYER.detective().reads()) => show {}
}

fn show(ctx: &mut Context, _: Show) -> Result {
    ctx.answer(views::detective::clock::show(
        &ctx.campaign,
        ctx.viewer().own_character(&None)?,
    ))
}

fn complete_length(typing: &Typing) -> Vec<Suggestion> {
    match time::span(typing.typed) {
        Ok(span) => vec![Suggestion::plain(typing.typed).hint(views::detective::time::span(span))],
        Err(_) => typing.among([
            "30 minutes",
            "1 hour",
            "4 hours",
            "1 day",
            "3 days",
            "1 week",
            "1 month",
        ]),
    }
}

command! {
    /// Move the clock, with meals, sleep, stress, pay, rent and habits seen to
    ///
    /// `by:90m`, `by:2 days`, `to:6pm` or `to:Friday noon`. Up to a year at a time.
    Advance("time advance", CommandKind::GM.detective()) => advance {
        /// How long, such as 90m, 3h or 2 days
        by: Option<Span> => complete_length,
        /// Until when, such as 18:00, 6pm or Friday noon
        to: Option<Name>,
    }
}

fn advance(ctx: &mut Context, Advance { by, to }: Advance) -> Result {
    let now = ctx.campaign.clock;
    let then = match (by, to) {
        (Some(by), None) => now + by,
        (None, Some(to)) => date::when(to.as_str())?.resolve(now, true)?,
        _ => refuse!("Give either `by` or `to`, such as `by:3h` or `to:6pm`."),
    };
    match then.since(now) {
        None | Some(Span::NONE) => refuse!(
            "It is {} already, and this only goes forward. `/time set` puts the clock anywhere.",
            views::detective::time::full(now)
        ),
        Some(span) if span > LONGEST => {
            refuse!(
                "That is more than a year away. Go a year at a time, or jump there with `/time set`."
            )
        }
        Some(_) => ctx.play(|referee| referee.advance_clock(then)),
    }
}

command! {
    /// Put the clock at any date and time, with nothing happening in between
    Set("time set", CommandKind::GM.detective()) => set {
        /// Such as 21:00, or 4 March 1951 9am
        when: Name,
    }
}

fn set(ctx: &mut Context, Set { when }: Set) -> Result {
    let then = date::when(when.as_str())?.resolve(ctx.campaign.clock, false)?;
    ctx.announce(|referee| referee.set_clock(then))
}
