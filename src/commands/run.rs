//! This module runs a single command. Queued turns and timers, which affect other players, are left
//! to the caller.

use super::{buttons, character::extras, post};
use crate::handler::{AnyCaller, Command, Effect, Output, prelude::*};

/// Checks the caller's access, runs the command's handler and builds its output.
pub fn single(command: &Command, invocation: &Invocation, ctx: &mut Context) -> Result<Output> {
    ctx.viewer().check_access(command)?;
    let Err(mut refusal) = (command.run)(ctx, invocation) else {
        return finish(ctx, command.kind.effect);
    };
    if ctx.replies.has_settled() {
        refusal.text.extend([text!(" (That counts the last roll, which is still waiting: press `Let it stand` to settle it.)")]);
    }
    Err(post::offer_to_mend(
        invocation,
        extras::offer(ctx, command, invocation, refusal),
    ))
}

/// Adds the buttons, lets the bot make its own moves in any case that it runs, and returns the
/// output. The command's buttons are added first, so that the bot's moves can withdraw any that
/// they make out of date.
pub fn finish(ctx: &mut Context<impl AnyCaller>, effect: Effect) -> Result<Output> {
    buttons::add_for_events(ctx);
    if effect == Effect::Changes {
        ctx.play_follow_up(|referee| referee.follow_up().map(|()| referee.skip_downed_turns()))?;
        buttons::add_for_events(ctx);
        ctx.record(|it| it.tidy());
    }
    Ok(ctx.finish())
}
