//! One command, without what it sets off for other players.

use super::{buttons, character::extras};
use crate::handler::{Calling, Command, Effect, Output, prelude::*};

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

/// The buttons go on before an open mystery has its say, since that may end what they are for.
pub fn wrap_up(ctx: &mut Context<impl Calling>, effect: Effect) -> Result<Output> {
    buttons::follow(ctx);
    if effect == Effect::Changes {
        ctx.play_sequel(|referee| referee.follow_up().map(|()| referee.skip_downed_turns()))?;
        buttons::follow(ctx);
        ctx.record(|it| it.tidy());
    }
    Ok(ctx.finish())
}
