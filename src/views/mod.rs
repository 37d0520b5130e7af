//! Events and state as replies, for an audience. Text is Markdown, as `markup.rs` writes it.

pub mod case;
pub mod character;
pub mod chronicle;
pub mod detective;
mod event_writer;
mod output;
pub mod roll;
pub mod story;
pub mod table;

pub use self::{
    event_writer::{refusal, words},
    output::{ReplyBuilder, Slot},
};
use crate::{campaign::Campaign, ids::CharacterId, rules::character::Character};
pub use crate::{
    campaign::live_card::Tone,
    card::{
        controls::{Button, Form, FormField, Menu},
        markup::{
            RULE, SMALL, channel, mention, plain, quoted, replace_mentions, replace_tags, restyle,
            timestamp, without_mark, without_timestamps,
        },
        reply::{Attachment, Placement, Reply, Speaker},
    },
};

pub fn name(campaign: &Campaign, who: CharacterId) -> String {
    campaign.get(who).map_or_else(
        |_| "Someone".to_owned(),
        |character| character.name.to_string(),
    )
}

/// Who speaks for a character.
pub fn player_of(character: &Character) -> String {
    character
        .player
        .map_or_else(|| "the GM".to_owned(), mention)
}

pub fn dotted<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    crate::text::joined(items, " · ")
}
