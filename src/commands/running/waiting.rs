//! `/waiting`.

use crate::{commands::buttons, table::prelude::*};

command! {
    /// See who owes a turn, a decision or a roll
    ///
    /// A GM turns on reminders with `/campaign set setting:nudge value:12h`, and deadlines with `setting:deadline`.
    Waiting("waiting", Kind::PLAYER.reads()) => waiting {
        page: Option<Page>,
    }
}

fn waiting(table: &mut Table, Waiting { page }: Waiting) -> Result {
    let (viewer, here, waits) = (table.viewer(), table.caller.channel, table.campaign.waits());
    let rows = waits.iter().map(|wait| views::waiting::row(table.campaign, here, wait)).collect();
    let mut reply =
        paging::page(paging::list(viewer.audience(), rows, views::waiting::NOBODY), &page, |page| Waiting {
            page,
        });
    let may_answer = |&who: &CharacterId| table.get(who).is_ok_and(|it| viewer.plays(it) || viewer.is_gm());
    if let Some(mine) = waits.iter().find(|wait| wait.channel == here && wait.who.iter().any(may_answer)) {
        buttons::waiting::owed(table.campaign, mine, &mut reply);
    }
    table.answer(reply)
}
