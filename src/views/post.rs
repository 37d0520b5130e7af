//! A post in character.

use super::{Placement, Reply, Speaker, mention};
use crate::{campaign::secrets::Audience, ids::UserId, rules::character::Character, text::Prose};

/// `rolls` are the stored lines of any that were made in it.
pub fn show(character: &Character, author: UserId, text: Option<&Prose>, rolls: &str) -> Reply {
    let portrait = character.portrait.clone();
    let speaker = Speaker { name: character.name.as_str().to_owned(), portrait: portrait.clone() };
    let mut reply =
        Reply { quote: text.map(ToString::to_string), portrait, speaker: Some(speaker), ..Reply::public() };
    reply.say(format!("**{}**, written by {}", character.name, mention(author)));
    reply.say_stored(rolls.lines());
    reply
}

pub fn rewritten(post: Reply) -> Reply {
    let note = if post.quote.is_some() { "Edited" } else { "The words were deleted, and the dice stay" };
    Reply { placement: Placement::Replace, speaker: None, footer: vec![note.to_owned()], ..post }
}

pub fn deleted(audience: Audience) -> Reply {
    Reply { placement: Placement::Remove, ..Reply::to(audience) }.line("The post is deleted.")
}

pub fn form_title(character: &Character) -> String {
    format!("{} says", character.name.as_str())
}
