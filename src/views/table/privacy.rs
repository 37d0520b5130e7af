//! This module tells a user what data the bot holds about them, and words the replies for exporting
//! and deleting that data.

use crate::{
    campaign::person::{PersonalData, UserRecords},
    views::prelude::*,
};

const MOST_NAMED: usize = 10;

fn title(share: &UserRecords) -> Line {
    share
        .name
        .as_ref()
        .map_or(text!("an unnamed campaign"), |name| text!("**{}**", name))
}

fn titles<'a>(shares: impl Iterator<Item = &'a UserRecords>) -> Option<Line> {
    let mut titles: Vec<Line> = shares.map(title).collect();
    let more = titles.split_off(titles.len().min(MOST_NAMED)).len();
    if more > 0 {
        titles.push(text!("{} more", more));
    }
    (!titles.is_empty()).then(|| series(titles, "and"))
}

/// Summarises the data, as in `your Discord id, 1 character and 40 commands, in 2 campaigns`.
fn holdings(PersonalData { campaigns, .. }: &PersonalData) -> String {
    let sum = |count: fn(&UserRecords) -> usize| campaigns.iter().map(count).sum::<usize>();
    let parts = [
        (sum(|it| it.characters.len()), "character", "characters"),
        (sum(|it| it.steps as usize), "command", "commands"),
        (
            sum(|it| it.seat.as_ref().map_or(0, |prefs| prefs.macros.len())),
            "macro",
            "macros",
        ),
        (sum(|it| it.notes.len()), "case note", "case notes"),
        (
            sum(|it| it.private_notes.len()),
            "private note",
            "private notes",
        ),
        (
            sum(|it| it.secret_rolls.len()),
            "secret roll",
            "secret rolls",
        ),
    ];
    let held = parts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, one, many)| counted(count, one, many));
    let all = series(
        ["your Discord id".to_owned()].into_iter().chain(held),
        "and",
    );
    format!(
        "{all}, in {}",
        counted(campaigns.len(), "campaign", "campaigns")
    )
}

pub fn nothing(user: UserId) -> Reply {
    Reply::to(Audience::User(user)).line("I hold nothing about you.")
}

fn summary(user: UserId, data: &PersonalData, more: impl ToLine) -> Reply {
    Reply::to(Audience::User(user)).line(text!("I hold {}.{}", holdings(data), more))
}

pub fn show(user: UserId, data: &PersonalData) -> Reply {
    let held = if data.campaigns.is_empty() {
        nothing(user)
    } else {
        summary(user, data, "")
    };
    held.line("I keep what commands and buttons tell me, with your id, the channel and the time. I keep an ordinary message only if it is added to the story or its channel is recorded, and I keep no username.")
        .line("Whoever hosts the bot can read it all, and GMs can export their campaign. A server's data goes 30 days after it removes me.")
}

/// Attaches one file of the user's data. The file is number `page` out of `count`.
pub fn file(user: UserId, data: &PersonalData, bytes: Vec<u8>, page: usize, count: usize) -> Reply {
    let mut reply = summary(
        user,
        data,
        text!(" The file leaves out what only a GM may see, which is in `/campaign export`."),
    );
    let name = if count > 1 {
        format!("my-data-{page}-of-{count}.json")
    } else {
        "my-data.json".to_owned()
    };
    reply.attach(name, bytes);
    reply
}

pub fn confirm_erasure(user: UserId, data: &PersonalData) -> Reply {
    let mut reply = summary(
        user,
        data,
        text!(" **Deleting covers every server, and cannot be undone.**"),
    );
    reply.say(text!(
        "**Goes**: your id, your posts and comments, notes, macros, secret rolls and rights, your characters' descriptions, and the whole campaign in your DMs."
    ));
    reply.say(text!(
        "**Stays** with each table: your characters' names and numbers, as NPCs, what I told everyone about them, and what you made for all to use, such as NPCs, clues and scenes. So do messages in Discord."
    ));
    if let Some(titles) = titles(data.campaigns.iter().filter(|it| it.only_gm)) {
        reply.say(text!("You are the only GM of {}. Name another with `/campaign gm` first, or the campaign will have no GM.", titles));
    }
    if let Some(titles) = titles(data.campaigns.iter().filter(|it| it.removed)) {
        reply.say(text!(
            "A GM removed you from {}, and I keep your id there so that this holds.",
            titles
        ));
    }
    reply
}

pub fn erased(user: UserId) -> Reply {
    Reply::to(Audience::User(user))
        .line("Your data is deleted. If you play again, I start with a clean page.")
}
