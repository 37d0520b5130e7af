//! This module holds what each player keeps for themselves in a campaign: their active character,
//! standing orders, macros, queued action and private notes.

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

pub type PrivateNotes = Few<Phrase, MOST_PRIVATE_NOTES>;

vocabulary! {
    /// A standing order says what to do whenever the player could change a roll.
    pub enum StandingOrder {
        Ask = "ask",
        Always = "always",
        Never = "never",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerPrefs {
    pub active: Option<CharacterId>,
    pub detective_dice: StandingOrder,
    pub force: StandingOrder,
    pub no_nudges: bool,
    /// The player is away until this Unix time, in seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub away_until: Option<i64>,
    pub queued: Option<QueuedAction>,
    pub macros: AtMost<BTreeMap<Name, Phrase>, MOST_MACROS>,
    /// A player with no sheet can state their dice in a skill or an ability. The numbers are
    /// remembered here, by the name of the skill or ability.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub dice: BTreeMap<Name, u32>,
}

/// This is an action that a player has queued for a character's next turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuedAction {
    pub who: CharacterId,
    /// `None` means that the character passes.
    #[serde(rename = "call")]
    pub invocation: Option<Invocation>,
    /// This is the turn during which the action was queued. The action runs on the character's
    /// first turn after this one.
    pub after: Option<TurnId>,
}
