//! This module shows a post that a player has written in character, and the replies for editing,
//! deleting and recovering a post.

use crate::{
    campaign::history::Beat,
    card::{Block, BlockKind, Placement, Span, Speaker, markdown},
    views::prelude::*,
};

const WRITTEN: &str = "what-you-wrote.txt";
pub const NARRATOR: &str = "Narrator";

/// Shows a post, which is the narrator's if `character` is `None`. `rolls` holds the stored lines
/// of any rolls that were made in the post.
pub fn show(
    character: Option<&Character>,
    author: UserId,
    text: Option<&Prose>,
    rolls: &[Markdown],
) -> Reply {
    let name = character.map_or(Name::clipped(NARRATOR), |it| it.name.clone());
    let portrait = character.and_then(|it| it.portrait.clone());
    let speaker = Speaker {
        name: name.as_str().to_owned(),
        portrait: portrait.clone(),
    };
    let voice = character.map_or(Beat::Narration, |_| Beat::Voice(Markdown::of(&name)));
    let mut reply = Reply::public().quoting(text).beats([voice]);
    reply.card.portrait = portrait;
    reply.route.speaker = Some(speaker);
    reply.show_small(text!("**{}**, written by {}", name, mention(author)));
    reply.journal(text!("Said by **{}**.", name));
    reply.say_stored(rolls);
    reply
}

/// Shows the in-character text that a player wrote to go with a move.
pub fn spoken(voice: Beat, words: &Prose) -> Reply {
    Reply::public().quoting(Some(words)).beats([voice])
}

pub fn rewritten(mut post: Reply) -> Reply {
    let note = if post.card.quote.is_some() {
        "Edited"
    } else {
        "The words were deleted, and the dice stay"
    };
    post.route.placement = Placement::Replace;
    post.card.footer = vec![note.to_owned()];
    post
}

pub fn deleted(audience: Audience) -> Reply {
    let mut reply = Reply::to(audience).line("The post is deleted.");
    reply.route.placement = Placement::Remove;
    reply
}

pub fn form_title(character: Option<&Character>) -> String {
    character.map_or("What happens".to_owned(), |it| {
        format!("{} says", it.name.as_str())
    })
}

/// Attaches the user's text to a refusal, because Discord keeps no copy of what was typed into a
/// command or a form.
pub fn attach_draft(reply: &mut Reply, written: &[String]) {
    if reply.card.tone == Tone::Refusal && !written.is_empty() {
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
    let text = "Your post is saved, but Discord did not confirm that it was shown. If you cannot see it, paste it from the file.";
    let mut reply = Reply::to(Audience::User(author)).line(text);
    // The marks are kept as they were typed, so that the post can be pasted again.
    let unescaped =
        |span: &Span| matches!(span, Span::Words(_)).then(|| Line::from(span.clone()).plain());
    let post = Block {
        kind: BlockKind::Text,
        line: post.card.quote.clone().unwrap_or_default(),
    };
    reply.attach(WRITTEN, markdown::block(&post, &unescaped));
    reply
}
