//! Events and state as replies, for an audience. Text is Markdown, as `markup.rs` writes it.

pub mod case;
pub mod character;
pub mod chronicle;
pub mod detective;
mod event_writer;
mod output;
mod prelude;
pub mod retelling;
pub mod roll;
pub mod story;
pub mod table;

pub use self::{
    event_writer::{refusal, words},
    output::{ReplyBuilder, Slot},
};
use crate::{
    campaign::Campaign,
    card::{Line, mention, text},
    ids::CharacterId,
    rules::character::Character,
};

pub fn name(campaign: &Campaign, who: CharacterId) -> String {
    campaign.get(who).map_or_else(
        |_| "Someone".to_owned(),
        |character| character.name.to_string(),
    )
}

/// Who speaks for a character.
pub fn player_of(character: &Character) -> Line {
    character.player.map_or_else(|| text!("the GM"), mention)
}
