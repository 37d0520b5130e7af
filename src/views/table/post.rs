//! A post in character.

use crate::{
    campaign::{history::Beat, secrets::Audience},
    ids::UserId,
    rules::character::Character,
    text::{Name, Prose},
    views,
    views::{Attachment, Placement, Reply, Speaker, Tone, mention},
};

pub const NARRATOR: &str = "Narrator";

/// With no character it is the narrator's. `rolls` are the stored lines of any that were made in it.
pub fn show(
    character: Option<&Character>,
    author: UserId,
    text: Option<&Prose>,
    rolls: &str,
) -> Reply {
    let name = character.map_or(Name::clipped(NARRATOR), |it| it.name.clone());
    let portrait = character.and_then(|it| it.portrait.clone());
    let speaker = Speaker {
        name: name.as_str().to_owned(),
        portrait: portrait.clone(),
    };
    let mut reply = Reply {
        quote: text.map(ToString::to_string),
        portrait,
        speaker: Some(speaker),
        ..Reply::public()
    };
    reply
        .beats
        .push(character.map_or(Beat::Narration, |_| Beat::Voice(name.to_string())));
    reply.show_small(format!("**{name}**, written by {}", mention(author)));
    reply.journal(format!("Said by **{name}**."));
    reply.say_stored(rolls.lines());
    reply
}

/// The words that go with a move.
pub fn spoken(voice: Beat, words: &Prose) -> Reply {
    Reply {
        quote: Some(words.to_string()),
        beats: vec![voice],
        ..Reply::public()
    }
}

pub fn rewritten(post: Reply) -> Reply {
    let note = if post.quote.is_some() {
        "Edited"
    } else {
        "The words were deleted, and the dice stay"
    };
    Reply {
        placement: Placement::Replace,
        footer: vec![note.to_owned()],
        ..post
    }
}

pub fn deleted(audience: Audience) -> Reply {
    Reply {
        placement: Placement::Remove,
        ..Reply::to(audience)
    }
    .line("The post is deleted.")
}

pub fn form_title(character: Option<&Character>) -> String {
    character.map_or("What happens".to_owned(), |it| {
        format!("{} says", it.name.as_str())
    })
}

/// Discord keeps no copy of what was typed into a command or a form.
pub fn hand_back(reply: &mut Reply, written: &[String]) {
    if reply.tone == Tone::Refusal && !written.is_empty() {
        reply.say("What you wrote is in the file.");
        reply.files.push(what_was_written(written.join("\n\n")));
    }
}

pub fn by_the_gm(name: &str) -> String {
    format!("The GM did this for {name}.")
}

/// For a post that Discord may or may not have shown. Sending it again could show it twice.
pub fn in_doubt(author: UserId, post: &Reply) -> Reply {
    let text = "Your post is saved, but Discord did not confirm that it was shown. If you cannot see it, paste it from the file.";
    let mut reply = Reply::to(Audience::User(author)).line(text);
    reply.files.push(what_was_written(views::plain(
        post.quote.as_deref().unwrap_or_default(),
    )));
    reply
}

fn what_was_written(text: String) -> Attachment {
    Attachment {
        name: "what-you-wrote.txt".to_owned(),
        bytes: text.into_bytes(),
        alt_text: None,
    }
}
