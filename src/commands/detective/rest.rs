//! This module handles `/sleep` and `/nap`, which heal injuries and remove penalties for lost
//! sleep.

use crate::{
    handler::prelude::*,
    rules::detective::{clock::Span, sleep::USUAL_NIGHT},
};

command! {
    /// Log a night's sleep, which heals injuries
    ///
    /// Six hours heal half of Health, rounded up. Seven also remove up to six penalties for lost sleep. Each full 2 hours short of six is -1 to all rolls.
    Sleep("sleep", CommandKind::PLAYER.detective()) => sleep {
        /// How many hours (default: 8)
        hours: Option<Span>,
        r#as: Option<Actor>,
    }
}

fn sleep(ctx: &mut Context, Sleep { hours, r#as }: Sleep) -> Result {
    let who = ctx.settle_actor(&r#as)?;
    ctx.play(|referee| referee.sleep(who, hours.unwrap_or(USUAL_NIGHT)))
}

command! {
    /// Nap for 2 hours, which removes one penalty for lost sleep
    Nap("nap", CommandKind::PLAYER.detective()) => nap {
        r#as: Option<Actor>,
    }
}

fn nap(ctx: &mut Context, Nap { r#as }: Nap) -> Result {
    let who = ctx.settle_actor(&r#as)?;
    ctx.play(|referee| referee.nap(who))
}
