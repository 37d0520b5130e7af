//! This module turns events and campaign state into replies. A view only reads the campaign, and
//! shows no more than its audience may see.

pub mod case;
pub mod character;
pub mod chronicle;
pub mod detective;
mod event_writer;
mod prelude;
mod reply_builder;
pub mod retelling;
pub mod roll;
pub mod story;
pub mod table;

pub use self::{
    event_writer::{describe_events, refusal},
    reply_builder::{ReplyBuilder, Slot},
};
use crate::{
    campaign::Campaign,
    card::{Line, mention, text},
    ids::CharacterId,
    rules::character::Character,
};

/// Returns a character's name, or "Someone" if the campaign has no such character.
pub fn name(campaign: &Campaign, who: CharacterId) -> String {
    campaign.get(who).map_or_else(
        |_| "Someone".to_owned(),
        |character| character.name.to_string(),
    )
}

/// Returns a mention of the character's player, or "the GM" for an NPC.
pub fn player_of(character: &Character) -> Line {
    character.player.map_or_else(|| text!("the GM"), mention)
}
