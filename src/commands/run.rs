//! This module runs a single command. Queued turns and timers, which affect other players, are left
//! to the caller.

use super::{buttons, character::extras};
use crate::handler::{Calling, Command, Effect, Output, prelude::*};

/// Checks the caller's access, runs the command's handler and builds its output.
pub fn alone(command: &Command, invocation: &Invocation, ctx: &mut Context) -> Result<Output> {
    ctx.viewer().check_access(command)?;
    let Err(mut refusal) = (command.run)(ctx, invocation) else {
        return wrap_up(ctx, command.kind.effect);
    };
    if ctx.replies.has_settled() {
        refusal.text.extend([text!(" (That counts the last roll, which is still waiting: press `Let it stand` to settle it.)")]);
    }
    Err(extras::offer(ctx, command, invocation, refusal))
}

/// Adds the buttons, lets the bot make its own moves in any case that it runs, and returns the
/// output. The command's buttons are added first, so that the bot's moves can withdraw any that
/// they make out of date.
pub fn wrap_up(ctx: &mut Context<impl Calling>, effect: Effect) -> Result<Output> {
    buttons::follow(ctx);
    if effect == Effect::Changes {
        ctx.play_sequel(|referee| referee.follow_up().map(|()| referee.skip_downed_turns()))?;
        buttons::follow(ctx);
        ctx.record(|it| it.tidy());
    }
    Ok(ctx.finish())
}
