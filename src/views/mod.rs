//! Events and state as replies, for an audience. Text is Markdown, as `markup.rs` writes it.

pub mod adjust;
mod attack;
mod beats;
pub mod burdens;
pub mod campaign;
pub mod career;
pub mod case;
pub mod character;
pub mod chase;
pub mod chronicle;
pub mod clock;
pub mod combat;
pub mod condition;
mod decision;
mod digest;
pub mod dispatch;
pub mod files;
pub mod gamble;
pub mod goods;
mod habit;
pub mod harm;
pub mod help;
pub mod home;
mod hostage;
pub mod knack;
mod life;
pub mod macros;
pub mod notes;
pub mod npc;
pub mod odds;
pub mod orders;
pub mod post;
pub mod privacy;
pub mod recap;
pub mod roll;
pub mod rulebook;
pub mod safety;
pub mod scene;
pub mod secret;
pub mod sheet;
pub mod story;
mod stream;
mod teller;
pub mod time;
pub mod tracker;
pub mod trust;
pub mod undo;
pub mod waiting;

pub use stream::{Slot, Stream};
pub use teller::{foul, words};

use crate::{campaign::Campaign, ids::CharacterId, rules::character::Character};
pub use crate::{
    campaign::card::Tone,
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
