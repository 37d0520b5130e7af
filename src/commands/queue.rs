//! This module plays the actions that players have queued with `/orders`. Each action runs when its
//! turn comes, with the rights of the player who queued it.

use super::{detective::combat::Next, run, table::orders::QUEUEABLE};
use crate::{
    campaign::player_prefs::QueuedAction,
    handler::{AnyCaller, Output, prelude::*},
    ids::TurnId,
};

pub fn play_turns(ctx: &mut Context<impl AnyCaller>, output: &mut Output) {
    while let Some((turn, user, queued)) = ctx.record(|it| it.take_queued_action()) {
        let player = ctx.caller.as_player(user);
        let news = play_turn(&mut ctx.for_caller(&player), turn, queued, output);
        output.replies.push(news);
    }
}

/// Runs the queued action, ends the turn, and returns one reply that reports both. If either
/// command is refused, its changes are rolled back and the turn stays with the player.
fn play_turn(ctx: &mut Context, turn: TurnId, queued: QueuedAction, output: &mut Output) -> Reply {
    let mut report = views::table::orders::announce(&ctx.campaign, &queued);
    let who = queued.who;
    let player = ctx.caller;
    let action = queued.invocation.map(|mut invocation| {
        invocation
            .args
            .insert("as".to_owned(), by_id(who).as_str().to_owned());
        invocation
    });
    for invocation in action.into_iter().chain([Next {}.into()]) {
        let is_up = ValidWhile::Turn(turn).is_current(&ctx.campaign, player.channel)
            && ctx.campaign.waiting_rolls(who).next().is_none();
        let mut allowed = QUEUEABLE.iter().chain([&Next::COMMAND]);
        let Some(command) = allowed.find(|it| is_up && it.is_called_by(&invocation)) else {
            break;
        };
        let before = ctx.campaign.clone();
        let Ok(played) = run::single(command, &invocation, &mut ctx.for_caller(player)) else {
            ctx.swap_campaign(before);
            views::table::orders::not_carried_out(&mut report);
            break;
        };
        output.undo_flags.add(played.undo_flags);
        output.elsewhere.extend(played.elsewhere);
        report = played
            .replies
            .into_iter()
            .filter(|reply| !reply.is_private())
            .fold(report, views::table::orders::carried_out);
    }
    report
}
