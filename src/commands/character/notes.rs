//! This module handles `/notes`, a player's private notebook.

use crate::{
    campaign::player_prefs::MOST_PRIVATE_NOTES, commands::table::form, handler::prelude::*,
};

command! {
    /// Keep notes that only you can read, and see your secret ties
    Notes("notes", CommandKind::PLAYER) => notes {
        /// A note to add
        text: Option<Phrase>,
        /// The number of a note to strike out
        remove: Option<Count<1, { MOST_PRIVATE_NOTES as i32 }>>,
    }
}

fn notes(ctx: &mut Context, Notes { text, remove }: Notes) -> Result {
    let user = ctx.caller.user;
    let mut notes = ctx
        .campaign
        .notebooks
        .get(&user)
        .cloned()
        .unwrap_or_default();
    match remove.map(|it| it.get() as usize) {
        Some(number) if number > notes.len() => {
            refuse!("You have no note {}. `/notes` shows their numbers.", number)
        }
        Some(number) => drop(notes.remove(number - 1)),
        None => {}
    }
    if text.is_some() && notes.is_full() {
        refuse!(
            "You have {} notes, which is all that fit. Strike one out with `remove`.",
            MOST_PRIVATE_NOTES
        );
    }
    notes.extend(text);
    let has_any = !notes.is_empty();
    ctx.record(|it| it.set_notes(user, notes));
    let mut reply = views::character::notes::show(&ctx.campaign, user);
    reply.offer(form::button_in_place(
        "Add a note",
        Notes::default(),
        &["text"],
    ));
    reply.offer_all(
        has_any.then(|| form::button_in_place("Strike one out", Notes::default(), &["remove"])),
    );
    ctx.answer(reply)
}
