//! `/recap`.

use crate::{
    campaign::archive::{Happening, Needs},
    table::prelude::*,
    text::vocabulary::vocabulary,
};

vocabulary! {
    pub enum Since {
        Me = "my last action" | "me" | "last",
        Scene = "scene",
        Session = "session",
        Case = "case",
        Start = "everything" | "all" | "start",
    }
}

command! {
    /// Catch up on what you missed, in private
    ///
    /// It covers this channel, and any scene that your character was in. The attached Markdown file has all of it, up to the last 2,000 steps.
    Recap("recap", Kind::PLAYER.reads().needing(Needs::Journal)) => recap {
        /// Since your last action, unless told
        since: Option<Since>,
    }
}

fn recap(table: &mut Table, Recap { since }: Recap) -> Result {
    let (since, caller, audience) = (since.unwrap_or_default(), table.caller, table.audience());
    let mine: Vec<CharacterId> = table.campaign.characters_of(caller.user).map(|it| it.id).collect();
    let is_seen = |it: &&Happening| {
        let was_there = it.channel == caller.channel
            || Some(it.channel) == caller.parent
            || it.witnesses.iter().any(|who| mine.contains(who));
        was_there && it.audience.is_some_and(|told| told != Audience::Gms || audience == Audience::Gms)
    };
    let journal = &table.circumstances.archive.journal;
    let begins = |it: &Happening| match since {
        Since::Me => it.mine && it.audience == Some(Audience::Everyone),
        Since::Scene => {
            is_seen(&it)
                && ["scene start", "scene end", "session start", "session end"].contains(&it.command.as_str())
        }
        Since::Session => it.command.starts_with("session "),
        Since::Case => ["case open", "case generate", "case quickstart"].contains(&it.command.as_str()),
        Since::Start => false,
    };
    // Ending one begins the next. While that is empty, the one that has ended is meant.
    let last_seen = journal.iter().rposition(|it| is_seen(&it) && it.audience == Some(Audience::Everyone));
    let has_just_ended = |&at: &usize| {
        since != Since::Me && ["scene end", "session end"].contains(&journal[at].command.as_str())
    };
    let until = last_seen.filter(has_just_ended).unwrap_or(journal.len());
    let from = journal[..until].iter().rposition(begins).map_or(0, |at| at + usize::from(since == Since::Me));
    let missed: Vec<&Happening> =
        journal[from..].iter().filter(is_seen).filter(|it| !it.summary.is_empty()).collect();
    if !missed.is_empty() {
        return table.answer(views::recap::show(audience, table.campaign, &missed));
    }
    let mut reply = views::recap::nothing(audience);
    if since == Since::Me {
        reply.buttons.push(Button::new("The whole scene", Recap { since: Some(Since::Scene) }));
    }
    table.answer(reply)
}
