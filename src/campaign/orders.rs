//! One person's own choices in a campaign.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::invocation::Invocation;
use crate::{
    ids::{CharacterId, TurnId},
    limit::{AtMost, Few},
    text::{Name, Phrase, vocabulary::vocabulary},
};

pub const MOST_MACROS: usize = 100;
pub const MOST_PRIVATE_NOTES: usize = 100;

pub type Notebook = Few<Phrase, MOST_PRIVATE_NOTES>;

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
    pub no_nudges: bool,
    pub queued: Option<Queued>,
    pub macros: AtMost<BTreeMap<Name, Phrase>, MOST_MACROS>,
    /// What someone with no sheet has said that they have in a skill or an ability, by its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub dice: BTreeMap<Name, u32>,
}

/// An action for a character's next turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Queued {
    pub who: CharacterId,
    /// None to pass.
    #[serde(rename = "call")]
    pub invocation: Option<Invocation>,
    /// The turn in which it was queued, which it is not for.
    pub after: Option<TurnId>,
}
