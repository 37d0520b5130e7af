//! This module fires nudges and deadlines, and starts and stops their timers after each change.

use super::roll::call;
use crate::{
    campaign::timers::{Awaited, TimerKind},
    handler::{AnyCaller, Output, Timer, prelude::*},
    referee::timers::TimerOutcome,
};

/// Fires the timer that is due. When a called roll reaches its deadline, the bot rolls for everyone
/// who still owes it.
pub fn fire(ctx: &mut Context<Timer>) -> Result {
    let now = ctx.caller.now;
    match ctx.play(|referee| referee.fire_timer(now))? {
        TimerOutcome::Done => {}
        TimerOutcome::Silent => ctx.answer(Reply::to(Audience::Nobody))?,
        TimerOutcome::RollFor(id, people) => {
            for who in people {
                // A character who is unable to roll is skipped.
                if let Ok(roll) = call::settle_and_plan(ctx, id, who) {
                    _ = ctx.play_follow_up(|referee| referee.roll(roll));
                }
            }
            ctx.record(|it| it.call_off(id));
        }
    }
    Ok(())
}

/// Updates the timers after a change. It adds a note to the replies if play is paused, if the bot
/// cannot post a reminder here, or if there is a new deadline.
pub fn update(ctx: &mut Context<impl AnyCaller>, output: &mut Output) {
    let channel = ctx.caller.channel();
    let now = ctx.caller.now();
    let new = ctx.record(|it| it.update_timers(now));
    let campaign = &*ctx.campaign;
    let is_a_move = |it: &&mut Reply| !it.is_private() && it.route.post.is_none();
    if let Some(reply) = output
        .replies
        .first_mut()
        .filter(is_a_move)
        .filter(|_| campaign.timers.is_paused())
    {
        views::table::safety::still_paused(reply);
    }

    for reply in output.replies.iter_mut().filter(|it| !it.is_private()) {
        let away = Vec::from_iter(
            reply
                .route
                .pings
                .iter()
                .filter_map(|&user| views::table::waiting::away(campaign, user, now)),
        );
        away.into_iter().for_each(|line| reply.show_small(line));
    }
    let here = || new.iter().filter(|watch| watch.channel == channel);
    let will_fire = |watch| {
        [TimerKind::Nudge, TimerKind::Deadline]
            .iter()
            .any(|&kind| campaign.due_at(watch, kind).is_some())
    };
    if let Some(cannot_post) = ctx.caller.cannot_post().filter(|_| here().any(will_fire))
        && let Some(reply) = output.replies.first_mut()
    {
        reply.show(views::table::waiting::cannot_post(cannot_post));
    }
    // A turn's deadline is left out, because the fight's tracker shows it.
    if let Some(deadline) = here()
        .filter(|watch| !matches!(watch.owed, Awaited::Turn(_)))
        .find_map(|watch| campaign.due_at(watch, TimerKind::Deadline))
        && let Some(reply) = output.replies.iter_mut().rfind(|reply| !reply.is_private())
    {
        reply.small(views::table::waiting::deadline(deadline));
    }
}
