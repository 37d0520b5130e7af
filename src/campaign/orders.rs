//! One person's own choices in a campaign.

use serde::{Deserialize, Serialize};

use crate::{ids::CharacterId, text::vocabulary::vocabulary};

vocabulary! {
    /// What to do when a decision comes up.
    pub enum Order {
        Ask = "ask",
        Always = "always",
        Never = "never",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    pub active: Option<CharacterId>,
    pub detective_dice: Order,
    pub force: Order,
}
