//! This module shows a post that a player has written in character, and the replies for editing,
//! deleting and recovering a post.

use crate::{
    campaign::{history::Beat, post::StoredPost},
    card::{BlockKind, Outlet, Placement, Posting, Span, markdown},
    views::prelude::*,
};

const WRITTEN: &str = "what-you-wrote.txt";
/// This labels the button that puts a refused post back in a form.
pub const MEND: &str = "Mend it";
pub const NARRATOR: &str = "Narrator";

/// Shows a post. `voice` says who speaks, for the chronicle.
pub fn show(posting: Posting, voice: Beat) -> Reply {
    let mut reply = Reply::public()
        .quoting(posting.text.as_ref())
        .beats([voice]);
    reply.journal(text!("Said by **{}**.", posting.post.speaker));
    reply.route.post = Some(Box::new(posting));
    reply
}

/// Returns a roll's result in a few words, or `None` if the reply has no result.
pub fn result(typed: &str, roll: &Reply) -> Option<Markdown> {
    let headlines = roll
        .card
        .blocks()
        .0
        .into_iter()
        .filter(|it| it.kind.is_headline())
        .map(|it| it.line.plain());
    let result = Some(joined(headlines, ", then ")).filter(|it| !it.is_empty())?;
    Some(Markdown::of(text!(
        "🎲 **{}: {}**",
        Name::clipped(typed),
        result
    )))
}

/// Adds to a post all that the journal keeps of a roll in it, and shows the roll's consequences.
pub fn add_roll(post: &mut Reply, roll: Reply) {
    for row in roll
        .card
        .rows
        .into_iter()
        .filter(|it| matches!(it.goes_to, Outlet::Journal | Outlet::ScreenAndJournal))
    {
        let is_shown = row.goes_to == Outlet::ScreenAndJournal
            && row.blocks.0.iter().all(|it| it.kind == BlockKind::Text);
        if is_shown {
            post.say(row.blocks)
        } else {
            post.journal(row.blocks)
        }
    }
    post.facts.beats.extend(roll.facts.beats);
    post.facts.cast.extend(roll.facts.cast);
}

/// Shows a whisper to one of the few who may read it.
pub fn whisper(audience: Audience, from: &Name, to: &str, text: impl ToLine) -> Reply {
    Reply::to(audience)
        .quoting(Some(text))
        .line(text!("**{}** whispers to **{}**.", from, to))
}

/// Tells the table that there is a whisper, without saying whose it is.
pub fn whisper_notice(to: &Character, user: Option<UserId>) -> Reply {
    let mut reply = Reply::public();
    reply.show(if to.is_npc() {
        text!("A whisper for the GM.")
    } else {
        text!("A whisper for **{}**.", to.name)
    });
    reply.ping(user, "Someone has whispered to you.");
    reply
}

pub fn author(audience: Audience, StoredPost { entry, post, .. }: &StoredPost) -> Reply {
    let by = entry
        .by
        .map_or(text!("someone who has since left"), mention);
    let mut reply = Reply::to(audience).line(text!(
        "{} wrote this as **{}**, {}.",
        by,
        post.speaker,
        Line::from(Span::Time(entry.at))
    ));
    if post.rolls.is_empty() {
        reply.small("I rolled no dice for it.");
    } else {
        reply.say_all(entry.summary.read().lines().skip(1));
    }
    reply
}

/// Shows a post again that an earlier release posted as a card, after an edit by its buttons.
pub fn rewritten_card(speaker: &str, text: Option<&Prose>, rolls: &[Markdown]) -> Reply {
    let mut reply = Reply::public().quoting(text);
    reply.show_small(text!(
        "**{}** · {}",
        speaker,
        if text.is_some() {
            "edited"
        } else {
            "the words were deleted, and the dice stay"
        }
    ));
    reply.say_stored(rolls);
    reply.route.placement = Placement::Replace;
    reply
}

/// Shows the in-character text that a player wrote to go with a move.
pub fn spoken(voice: Beat, words: &Prose) -> Reply {
    Reply::public().quoting(Some(words)).beats([voice])
}

pub fn deleted(audience: Audience) -> Reply {
    let mut reply = Reply::to(audience).line("The post is deleted.");
    reply.route.placement = Placement::Remove;
    reply
}

/// Attaches the user's text to a refusal, because Discord keeps no copy of what was typed into a
/// command or a form.
pub fn attach_draft(reply: &mut Reply, written: &[String]) {
    if reply.card.tone == Tone::Refusal
        && reply.card.buttons.iter().all(|it| it.offer.label != MEND)
        && !written.is_empty()
    {
        reply.say("What you wrote is in the file.");
        reply.attach(WRITTEN, written.join("\n\n"));
    }
}

pub fn by_the_gm(name: &str) -> String {
    format!("The GM did this for {name}.")
}

/// Gives the author a copy of a post whose delivery Discord did not confirm. The bot does not send
/// the post again, because it might then appear twice.
pub fn unconfirmed(author: UserId, post: &Reply) -> Reply {
    let text = "Your post is saved, but Discord did not confirm that all of it was shown. If you cannot see it, paste it from the file.";
    let mut reply = Reply::to(Audience::User(author)).line(text);
    reply.attach(
        WRITTEN,
        post.card
            .quote
            .as_ref()
            .map(markdown::as_typed)
            .unwrap_or_default(),
    );
    reply
}
