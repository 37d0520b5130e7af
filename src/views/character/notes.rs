//! This module shows a player's private notes and secret ties.

use crate::views::{prelude::*, story::setup};

/// The notes are added with `show` rather than `say`, which keeps them out of the journal.
pub fn show(campaign: &Campaign, user: UserId) -> Reply {
    let audience = Audience::User(user);
    let notes = campaign.notebooks.get(&user);
    let mut reply = Reply::to(audience).headed("Your notes");
    for (number, note) in (1..).zip(notes.into_iter().flatten()) {
        reply.show(text!("**{}.** {}", number, note));
    }
    if notes.is_none() {
        reply.show("Nothing yet. No other player can read them, and no GM.");
    }
    let ties = campaign
        .story
        .ties
        .iter()
        .filter(|tie| tie.secret && audience.may_see(Secret::Tie(campaign, tie)));
    reply.section(
        "Your secret ties",
        ties.map(|tie| setup::tie_line(campaign, tie)),
    );
    reply
}
