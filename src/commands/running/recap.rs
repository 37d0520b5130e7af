//! `/recap`.

use crate::{
    campaign::archive::{Happening, Needs},
    commands::prelude::*,
    text::{units, vocabulary::vocabulary},
    views::Attachment,
};

/// What is shown in the reply. The file has it all.
const ON_SCREEN: usize = 3500;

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

fn text(happening: &Happening) -> String {
    joined(happening.words.iter().map(|words| format!("“{words}”")).chain([happening.summary.clone()]), "\n")
}

fn recap(table: &mut Table, Recap { since }: Recap) -> Result {
    let (since, caller, mut reply) = (since.unwrap_or_default(), table.caller, table.private());
    let mine: Vec<CharacterId> = table.campaign.characters_of(caller.user).map(|it| it.id).collect();
    let is_seen = |it: &&Happening| {
        let was_there = it.channel == caller.channel
            || Some(it.channel) == caller.parent
            || it.witnesses.iter().any(|who| mine.contains(who));
        was_there && it.audience.is_some_and(|told| told != Audience::Gms || reply.audience == Audience::Gms)
    };
    let journal = &table.circumstances.archive.journal;
    let begins = |it: &Happening| match since {
        Since::Me => it.mine && it.audience == Some(Audience::Everyone),
        Since::Scene => {
            is_seen(&it)
                && ["scene start", "scene end", "session start", "session end"].contains(&it.command.as_str())
        }
        Since::Session => it.command.starts_with("session "),
        Since::Case => ["case open", "case generate"].contains(&it.command.as_str()),
        Since::Start => false,
    };
    let from = journal.iter().rposition(begins).map_or(0, |at| at + usize::from(since == Since::Me));
    let missed: Vec<&Happening> =
        journal[from..].iter().filter(is_seen).filter(|it| !it.summary.is_empty()).collect();
    if missed.is_empty() {
        let whole = Button::new("The whole scene", Recap { since: Some(Since::Scene) });
        reply.buttons.extend((since == Since::Me).then_some(whole));
        return Ok(reply.line("You have missed nothing here."));
    }
    let mut room = ON_SCREEN;
    let fits = |it: &&&Happening| room.checked_sub(units(&text(it)) + 30).map(|left| room = left).is_some();
    let shown = missed.iter().rev().take_while(fits).count();
    reply.say(format!(
        "**Recap** · {}{}",
        counted(missed.len(), "step", "steps"),
        if shown < missed.len() { format!(", the last {shown} of them here") } else { String::new() }
    ));
    reply.lines.extend(missed[missed.len() - shown..].iter().map(|it| format!("\n{}", text(it))));
    let entry = |it: &&Happening| {
        let at = chrono::DateTime::from_timestamp(it.at, 0).unwrap_or_default().format("%Y-%m-%d %H:%M UTC");
        format!("## {at}\n\n{}\n", views::without_timestamps(&text(it)).replace('\n', "  \n"))
    };
    let file =
        format!("# {}\n\n{}", views::campaign::title(table.campaign), joined(missed.iter().map(entry), "\n"));
    reply.files.push(Attachment {
        name: "recap.md".to_owned(),
        bytes: crate::text::clip(&file, 3_000_000).into_bytes(),
        alt_text: None,
    });
    Ok(reply)
}
