//! This module handles the `/privacy` commands, which show, export and erase what the bot holds
//! about the caller in every campaign.

use crate::{exchange, handler::prelude::*};

const ABOUT_ME: CommandKind = CommandKind::ANYONE
    .reads()
    .anywhere()
    .needing(Needs::PersonalData);

command! {
    /// See what the bot holds about you, in private
    Show("privacy show", ABOUT_ME) => show {}
}

fn show(ctx: &mut Context, _: Show) -> Result {
    let data = &ctx.env.archive.personal_data;
    let mut reply = views::table::privacy::show(ctx.caller.user, data);
    if !data.campaigns.is_empty() {
        reply.card.buttons = vec![
            Button::new("Export my data", Export::default()),
            Button::new("Delete my data", Delete {}),
        ];
    }
    ctx.answer(reply)
}

command! {
    /// Get all that the bot holds about you, as a file
    Export("privacy export", ABOUT_ME.needing(Needs::PersonalHistory)) => export {
        /// Which file, if it takes more than one
        page: Option<Page>,
    }
}

fn export(ctx: &mut Context, Export { page }: Export) -> Result {
    let user = ctx.caller.user;
    let data = &ctx.env.archive.personal_data;
    if data.campaigns.is_empty() {
        return ctx.answer(views::table::privacy::nothing(user));
    }
    let mut files = exchange::personal_files(user, data);
    let count = files.len();
    let page = Page::number(&page).min(files.len());
    let mut reply =
        views::table::privacy::file(user, data, files.swap_remove(page - 1), page, count);
    if page < count {
        reply.offer(
            Button::new(
                "Next file",
                Export {
                    page: Page::at(page + 1),
                },
            )
            .primary(),
        );
    }
    ctx.answer(reply)
}

command! {
    /// Erase yourself from every campaign, in every server
    ///
    /// Your words, macros and rights go, and so does the campaign in your DMs. Your characters stay at their tables as NPCs, without their descriptions.
    Delete("privacy delete", ABOUT_ME) => ask {}
}

fn ask(ctx: &mut Context, _: Delete) -> Result {
    let user = ctx.caller.user;
    let data = &ctx.env.archive.personal_data;
    if data.campaigns.is_empty() {
        return ctx.answer(views::table::privacy::nothing(user));
    }
    let buttons = vec![
        Button::new("Export it first", Export::default()),
        Button::new("Delete for good", Confirm {}),
    ];
    ctx.answer(views::table::privacy::confirm_erasure(user, data).buttons(buttons))
}

command! {
    /// Confirm that you are to be erased
    Confirm("privacy-delete", CommandKind::ANYONE.unlisted()) => delete {}
}

fn delete(ctx: &mut Context, _: Confirm) -> Result {
    ctx.store_action = Some(StoreAction::Erase);
    ctx.answer(views::table::privacy::erased(ctx.caller.user))
}
