//! `/campaign chronicle`.

use crate::{
    campaign::{archive::Needs, history::Beat},
    table::prelude::*,
};

command! {
    /// Get the story so far as one page, to keep, show or print
    ///
    /// It has the cast, everyone's words, the turning points and the ending, and none of the bookkeeping.
    Chronicle("campaign chronicle", Kind::PLAYER.reads().needing(Needs::Story)) => chronicle {
        /// GM: with the secret ties, the unfound clues and the private threads
        secrets: Option<bool>,
        /// Which part, if it takes more than one file
        page: Option<Page>,
    }
}

pub fn button() -> Button {
    Button::new("The chronicle", Chronicle::default())
}

fn chronicle(table: &mut Table, Chronicle { secrets, page }: Chronicle) -> Result {
    let (archive, caller, with_secrets) = (table.circumstances.archive, table.caller, secrets == Some(true));
    if with_secrets {
        table.viewer().need_trust("A chronicle with the secrets")?;
    }
    // The bot cannot see who may read a channel, so one where only GMs have acted is taken to be theirs.
    let mut channels = archive.played_in.clone();
    channels.insert(caller.table_channel());
    let steps = Vec::from_iter(
        archive
            .journal
            .iter()
            .filter(|it| with_secrets || it.is_open_to(&channels) || it.beats.contains(&Beat::NewStory)),
    );
    let audience = if with_secrets { Audience::Gms } else { Audience::Everyone };
    let (mut reply, next) =
        views::chronicle::show(table.campaign, [audience, table.audience()], &steps, Page::number(&page));
    if archive.is_cut_short {
        reply.small("The campaign is so long that its oldest steps are left out.");
    }
    reply
        .buttons
        .extend(next.map(|it| Button::new("Next part", Chronicle { secrets, page: Page::at(it) }).leading()));
    if !with_secrets && table.viewer().is_trusted() {
        reply
            .buttons
            .push(Button::new("GM: with the secrets", Chronicle { secrets: Some(true), page: None }));
    }
    table.answer(reply)
}
