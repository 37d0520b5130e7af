//! `/privacy`: what the bot holds of the caller, in every campaign.

use crate::{
    campaign::{
        archive::Needs,
        person::{Dossier, Share},
    },
    commands::{prelude::*, table::StoreAction},
    exchange,
    views::Attachment,
};

const ABOUT_ME: Kind = Kind::ANYONE.reads().anywhere().needing(Needs::Dossier);
const NOTHING: &str = "I hold nothing about you.";
const MOST_NAMED: usize = 10;

fn to_caller(table: &Table) -> Reply {
    Reply::to(Audience::User(table.caller.user))
}

fn dossier<'a>(table: &Table<'a>) -> &'a Dossier {
    &table.circumstances.archive.dossier
}

fn title(share: &Share) -> String {
    share.name.as_ref().map_or("an unnamed campaign".to_owned(), |name| format!("**{name}**"))
}

fn titles<'a>(shares: impl Iterator<Item = &'a Share>) -> Option<String> {
    let mut titles: Vec<String> = shares.map(title).collect();
    let more = titles.split_off(titles.len().min(MOST_NAMED)).len();
    titles.extend((more > 0).then(|| format!("{more} more")));
    (!titles.is_empty()).then(|| series(titles, "and"))
}

/// `2 campaigns: 1 character and 40 commands`.
fn holdings(Dossier { campaigns, .. }: &Dossier) -> String {
    let sum = |count: fn(&Share) -> usize| campaigns.iter().map(count).sum::<usize>();
    let parts = [
        (sum(|it| it.characters.len()), "character", "characters"),
        (sum(|it| it.steps as usize), "command", "commands"),
        (sum(|it| it.seat.as_ref().map_or(0, |seat| seat.macros.len())), "macro", "macros"),
        (sum(|it| it.notes.len()), "case note", "case notes"),
        (sum(|it| it.secret_rolls.len()), "secret roll", "secret rolls"),
    ];
    let held = parts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, one, many)| counted(count, one, many));
    let all = series(["your Discord id".to_owned()].into_iter().chain(held), "and");
    format!("{all}, in {}", counted(campaigns.len(), "campaign", "campaigns"))
}

command! {
    /// See what the bot holds about you, in private
    Show("privacy show", ABOUT_ME) => show {}
}

fn show(table: &mut Table, _: Show) -> Result {
    let (mut reply, dossier) = (to_caller(table), dossier(table));
    if dossier.campaigns.is_empty() {
        reply.say(NOTHING);
    } else {
        reply.say(format!("I hold {}.", holdings(dossier)));
        reply.buttons =
            vec![Button::new("Export my data", Export::default()), Button::new("Delete my data", Delete {})];
    }
    reply.say("I keep only what commands and buttons tell me, with your id, the channel and the time. I cannot read your messages, and I keep no username.");
    reply.say("Whoever hosts the bot can read it all, and GMs can export their campaign. A server's data goes 30 days after it removes me.");
    Ok(reply)
}

command! {
    /// Get all that the bot holds about you, as a file
    Export("privacy export", ABOUT_ME.needing(Needs::DossierWithHistory)) => export {
        /// Which file, if it takes more than one
        page: Option<Page>,
    }
}

fn export(table: &mut Table, Export { page }: Export) -> Result {
    let (mut reply, mut files) =
        (to_caller(table), exchange::personal_files(table.caller.user, dossier(table)));
    if dossier(table).campaigns.is_empty() {
        return Ok(reply.line(NOTHING));
    }
    let (count, page) = (files.len(), page.map_or(1, |page| page.0.get() as usize).min(files.len()));
    reply.say(format!(
        "I hold {}. The file leaves out what only a GM may see, which is in `/campaign export`.",
        holdings(dossier(table))
    ));
    let name = if count > 1 { format!("my-data-{page}-of-{count}.json") } else { "my-data.json".to_owned() };
    reply.files.push(Attachment { name, bytes: files.swap_remove(page - 1), alt_text: None });
    let next = Export { page: Some(Page(Count(page as i32 + 1))) };
    reply.buttons.extend((page < count).then(|| Button::new("Next file", next).leading()));
    Ok(reply)
}

command! {
    /// Erase yourself from every campaign, in every server
    ///
    /// Your words, macros and rights go, and so does the campaign in your DMs. Your characters stay at their tables as NPCs, without their descriptions.
    Delete("privacy delete", ABOUT_ME) => ask {}
}

fn ask(table: &mut Table, _: Delete) -> Result {
    let (mut reply, dossier) = (to_caller(table), dossier(table));
    if dossier.campaigns.is_empty() {
        return Ok(reply.line(NOTHING));
    }
    let shares = || dossier.campaigns.iter();
    reply.say(format!(
        "I hold {}. **Deleting covers every server, and cannot be undone.**",
        holdings(dossier)
    ));
    reply.say("**Goes**: your id, your posts and comments, notes, macros, secret rolls and rights, your characters' descriptions, and the whole campaign in your DMs.");
    reply.say("**Stays** with each table: your characters' names and numbers, as NPCs, what I told everyone about them, and what you made for all to use, such as NPCs, clues and scenes. So do messages in Discord.");
    reply.lines.extend(titles(shares().filter(|it| it.only_gm)).map(|titles| {
        format!("You are the only GM of {titles}. Name another with `/campaign gm` first, or the table is left open.")
    }));
    reply.lines.extend(titles(shares().filter(|it| it.removed)).map(|titles| {
        format!("A GM removed you from {titles}, and I keep your id there so that this holds.")
    }));
    Ok(reply
        .button(Button::new("Export it first", Export::default()))
        .button(Button::new("Delete for good", Confirm {})))
}

command! {
    /// Confirm that you are to be erased
    Confirm("privacy-delete", Kind::ANYONE.unlisted()) => delete {}
}

fn delete(table: &mut Table, _: Confirm) -> Result {
    table.store_action = Some(StoreAction::Erase);
    Ok(to_caller(table).line("Your data is deleted. If you play again, I start with a clean page."))
}
