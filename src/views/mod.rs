//! Outcomes as replies. Text is Markdown, with `**bold**`, `` `code` `` and mentions only.

pub mod burdens;
pub mod campaign;
pub mod case;
pub mod chase;
pub mod combat;
pub mod condition;
pub mod digest;
pub mod knack;
mod markup;
pub mod picture;
mod reply;
pub mod roll;
pub mod scene;
pub mod sheet;
pub mod story;
pub mod time;

pub use markup::{
    channel, mention, plain, replace_mentions, replace_tags, restyle, timestamp, without_timestamps,
};
pub use reply::{Attachment, Button, Form, FormField, Menu, Placement, Reply, Speaker, Tone};

use crate::{campaign::Campaign, ids::CharacterId, rules::character::Character};

pub fn name(campaign: &Campaign, who: CharacterId) -> String {
    campaign.get(who).map_or_else(|_| "Someone".to_owned(), |character| character.name.to_string())
}

/// Who speaks for a character.
pub fn player_of(character: &Character) -> String {
    character.player.map_or_else(|| "the GM".to_owned(), mention)
}

pub fn dotted<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    crate::text::joined(items, " · ")
}
