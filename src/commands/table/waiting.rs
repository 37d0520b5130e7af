//! This module handles `/waiting`, which lists who owes a turn, a decision or a roll, and shows a
//! GM the posts that have had no answer.

use super::{recap::Recap, safety};
use crate::{
    commands::{buttons, case::ruling},
    handler::prelude::*,
    ids::InteractionId,
};

command! {
    /// See who owes a post, a turn, a roll or a ruling
    ///
    /// A GM also gets every channel and thread where a player had the last word. Reminders start with `/campaign set setting:nudge value:12h`, and deadlines with `setting:deadline`.
    Waiting("waiting", CommandKind::PLAYER.reads().needing(Needs::Inbox)) => waiting {
        page: Option<Page>,
    }
}

fn waiting(ctx: &mut Context, Waiting { page }: Waiting) -> Result {
    let viewer = ctx.viewer();
    let here = ctx.caller.channel;
    let waits = ctx.campaign.waits();
    let inbox = &ctx.env.archive.inbox;
    let rows = views::table::waiting::rows(
        &ctx.campaign,
        viewer.audience(),
        (here, ctx.caller.now),
        inbox,
    );
    let list = paging::list(viewer.audience(), rows, views::table::waiting::NOBODY);
    let mut reply = paging::page(list, &page, |page| Waiting { page });
    safety::offer_to_resume(ctx, &mut reply);
    let may_answer = |&who: &CharacterId| {
        ctx.get(who)
            .is_ok_and(|it| viewer.plays(it) || viewer.is_gm())
    };
    if let Some(mine) = waits.iter().find(|wait| {
        wait.is_for_a_character() && wait.channel == here && wait.who.iter().any(may_answer)
    }) {
        buttons::waiting::owed(&ctx.campaign, mine, &mut reply);
    }
    ruling::offer_waiting(viewer, &mut reply);
    if let Some(up_to) = inbox.iter().map(|it| it.interaction).max() {
        reply.offer(Button::new("Read them", Recap::default()));
        reply.offer(Button::new("No answer needed", MarkRead { up_to }).in_place());
    }
    ctx.answer(reply)
}

command! {
    /// Empty the GM's inbox
    MarkRead("mark-read", CommandKind::GM.unlisted()) => mark_read {
        up_to: InteractionId,
    }
}

fn mark_read(ctx: &mut Context, MarkRead { up_to }: MarkRead) -> Result {
    ctx.record(|it| it.mark_read(up_to));
    ctx.answer(views::table::waiting::marked_read(ctx.audience()))
}
