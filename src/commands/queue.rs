//! Playing each queued action whose turn has come, as the player who queued it.

use super::{detective::combat::Next, run, table::orders::QUEUEABLE};
use crate::{
    campaign::orders::Queued,
    handler::{Calling, Output, prelude::*},
    ids::TurnId,
};

pub fn play_turns(ctx: &mut Context<impl Calling>, output: &mut Output) {
    while let Some((turn, user, queued)) = take_due(ctx) {
        let player = ctx.caller.stand_in(user);
        let news = play_turn(&mut ctx.lend(&player), turn, queued, output);
        output.replies.push(news);
    }
}

fn take_due(ctx: &mut Context<impl Calling>) -> Option<(TurnId, UserId, Queued)> {
    let turn = ctx.place().combat.as_ref()?.turn;
    let who = turn.who?;
    let user = ctx.get(who).ok()?.player?;
    let is_due = |queued: &mut Queued| {
        queued.who == who && queued.after != Some(turn.id) && !turn.skill_used
    };
    Some((
        turn.id,
        user,
        ctx.campaign.seats.get_mut(&user)?.queued.take_if(is_due)?,
    ))
}

fn play_turn(ctx: &mut Context, turn: TurnId, queued: Queued, output: &mut Output) -> Reply {
    let mut news = views::table::orders::left(ctx.campaign, &queued);
    let who = queued.who;
    let player = ctx.caller;
    let action = queued.invocation.map(|mut invocation| {
        invocation
            .args
            .insert("as".to_owned(), by_id(who).as_str().to_owned());
        invocation
    });
    for invocation in action.into_iter().chain([Next {}.into()]) {
        let is_up = ValidWhile::Turn(turn).is_now(ctx.campaign, player.channel)
            && ctx.campaign.waiting_rolls(who).next().is_none();
        let is_allowed =
            QUEUEABLE.contains(&invocation.command.as_str()) || invocation == Next {}.into();
        let Some(command) = ctx
            .circumstances
            .catalog
            .listed(&invocation.command)
            .filter(|_| is_up && is_allowed)
        else {
            break;
        };
        let before = ctx.campaign.clone();
        let Ok(played) = run::alone(command, &invocation, &mut ctx.lend(player)) else {
            *ctx.campaign = before;
            views::table::orders::not_carried_out(&mut news);
            break;
        };
        output.marks.add(played.marks);
        output.elsewhere.extend(played.elsewhere);
        news = played
            .replies
            .into_iter()
            .filter(|reply| !reply.is_private())
            .fold(news, views::table::orders::carried_out);
    }
    news
}
