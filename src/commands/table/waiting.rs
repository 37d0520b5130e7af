//! `/waiting`.

use super::{recap::Recap, safety};
use crate::{campaign::archive::Needs, commands::buttons, handler::prelude::*, ids::InteractionId};

command! {
    /// See who owes a turn, a decision or a roll
    ///
    /// A GM also gets every channel and thread where a player had the last word. Reminders start with `/campaign set setting:nudge value:12h`, and deadlines with `setting:deadline`.
    Waiting("waiting", Kind::PLAYER.reads().needing(Needs::Inbox)) => waiting {
        page: Option<Page>,
    }
}

fn waiting(table: &mut Table, Waiting { page }: Waiting) -> Result {
    let viewer = table.viewer();
    let here = table.caller.channel;
    let waits = table.campaign.waits();
    let inbox = &table.circumstances.archive.inbox;
    let rows = views::table::waiting::rows(table.campaign, viewer.audience(), here, inbox);
    let list = paging::list(viewer.audience(), rows, views::table::waiting::NOBODY);
    let mut reply = paging::page(list, &page, |page| Waiting { page });
    safety::offer_to_resume(table, &mut reply);
    let may_answer = |&who: &CharacterId| {
        table
            .get(who)
            .is_ok_and(|it| viewer.plays(it) || viewer.is_gm())
    };
    if let Some(mine) = waits
        .iter()
        .find(|wait| wait.channel == here && wait.who.iter().any(may_answer))
    {
        buttons::waiting::owed(table.campaign, mine, &mut reply);
    }
    if let Some(up_to) = inbox.iter().map(|it| it.interaction).max() {
        reply
            .buttons
            .push(Button::new("Read them", Recap::default()));
        reply
            .buttons
            .push(Button::new("No answer needed", MarkRead { up_to }).in_place());
    }
    table.answer(reply)
}

command! {
    /// Empty the GM's inbox
    MarkRead("mark-read", Kind::GM.unlisted()) => mark_read {
        up_to: InteractionId,
    }
}

fn mark_read(table: &mut Table, MarkRead { up_to }: MarkRead) -> Result {
    table.campaign.desk.read_up_to = up_to.max(table.campaign.desk.read_up_to);
    table.answer(views::table::waiting::marked_read(table.audience()))
}
