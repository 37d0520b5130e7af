//! Ringing and winding the timers.

use super::roll::call;
use crate::{
    campaign::timers::{Owed, TimerKind},
    handler::{Calling, Done, Timer, prelude::*},
    referee::{Mover, timers::Ringing},
    views::Reply,
};

pub fn ring(table: &mut Table<Timer>) -> Result {
    let now = table.caller.now;
    match table.play(|referee| referee.ring(now))? {
        Ringing::Done => {}
        Ringing::Silent => table.answer(Reply::to(Audience::Nobody))?,
        Ringing::RollFor(id, people) => {
            for who in people {
                // Someone who cannot roll any more owes nothing.
                if let Ok(roll) = call::settle_and_plan(table, id, who) {
                    _ = table.play_sequel(|referee| referee.roll(roll));
                }
            }
            table.campaign.called_rolls.remove(&id);
        }
    }
    Ok(())
}

/// Keeps the timers in step with a change, and says when a new deadline falls.
pub fn wind(table: &mut Table<impl Calling>, done: &mut Done) {
    let Mover { user, channel, .. } = table.mover();
    let campaign = &mut *table.campaign;
    if user.is_some_and(|user| campaign.rights.admits(user)) {
        campaign.timers.unattended.remove(&channel);
    }
    let is_a_move = |it: &&mut Reply| !it.is_private() && it.speaker.is_none();
    if let Some(reply) = done
        .replies
        .first_mut()
        .filter(is_a_move)
        .filter(|_| campaign.timers.is_paused())
    {
        views::table::safety::still_paused(reply);
    }
    let new = campaign.keep_watch(table.caller.now());
    let here = || new.iter().filter(|watch| watch.channel == channel);
    let will_ring = |watch| {
        [TimerKind::Nudge, TimerKind::Deadline]
            .iter()
            .any(|&kind| campaign.rings_at(watch, kind).is_some())
    };
    if let Some(gag) = table.caller.gag().filter(|_| here().any(will_ring))
        && let Some(reply) = done.replies.first_mut()
    {
        reply.show(views::table::waiting::cannot_post(gag));
    }
    // A tracker shows its own.
    if let Some(deadline) = here()
        .filter(|watch| !matches!(watch.owed, Owed::Turn(_)))
        .find_map(|watch| campaign.rings_at(watch, TimerKind::Deadline))
        && let Some(reply) = done.replies.iter_mut().rfind(|reply| !reply.is_private())
    {
        reply.small(views::table::waiting::deadline(deadline));
    }
}
