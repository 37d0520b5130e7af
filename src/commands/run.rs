//! One command, without what it sets off for other players.

use super::{buttons, character::extras};
use crate::{
    campaign::invocation::Invocation,
    handler::{Calling, Command, Done, Effect, prelude::*},
};

pub fn alone(command: &Command, invocation: &Invocation, table: &mut Table) -> Result<Done> {
    table.viewer().check_access(command)?;
    let Err(mut refusal) = (command.run)(table, invocation) else {
        return wrap_up(table, command.kind.effect);
    };
    if table.stream.has_settled() {
        refusal.text += " (That counts the last roll, which is still waiting: press `Let it stand` to settle it.)";
    }
    Err(extras::offer(table, command, invocation, refusal))
}

/// The buttons go on before an open mystery has its say, since that may end what they are for.
pub fn wrap_up(table: &mut Table<impl Calling>, effect: Effect) -> Result<Done> {
    buttons::follow(table);
    if effect == Effect::Changes {
        table
            .play_sequel(|referee| referee.follow_up().map(|()| referee.pass_over_the_fallen()))?;
        buttons::follow(table);
        table.campaign.tidy();
    }
    Ok(table.finish())
}
