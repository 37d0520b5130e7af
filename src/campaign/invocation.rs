//! This module describes a command with its arguments, whether a user types it or a button offers
//! it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::ids::{
    CalledRollId, ChannelId, CombatId, PendingRollId, RoundId, RulingId, SceneId, TurnId, UserId,
};

/// This is a command's name and arguments. Every argument is text here, and gets its type from the
/// command's declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invocation {
    pub command: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub args: BTreeMap<String, String>,
}

/// An offer is the command that a button or a menu entry will run. The command runs with the rights
/// of whoever presses it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Offer {
    pub label: String,
    #[serde(rename = "call")]
    pub invocation: Invocation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_for: Option<UserId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub during: Option<ValidWhile>,
    #[serde(skip_serializing_if = "Uses::is_once")]
    pub uses: Uses,
    /// If this is set, the command's reply replaces the card that the button is on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub in_place: bool,
}

impl Offer {
    /// Returns whether the offer is an empty placeholder. A withdrawn offer stays in its list so
    /// that later offers keep their positions.
    pub fn is_withdrawn(&self) -> bool {
        self.invocation.command.is_empty()
    }
}

impl Uses {
    fn is_once(&self) -> bool {
        *self == Self::Once
    }
}

/// This says how often an offer may be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Uses {
    #[default]
    Once,
    /// The offer is one answer to a question. Pressing it also uses up the other offers with the
    /// same number.
    OneOf(u8),
    /// Several people may press the offer. The command itself must refuse a repeat.
    Shared,
    /// The offer works once, for an hour, and only until the campaign gets another offer of this
    /// kind. Such offers hold a file, so they must not accumulate.
    Newest,
}

/// This names the part of play during which an offer can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValidWhile {
    Combat(CombatId),
    Turn(TurnId),
    ChaseRound(RoundId),
    Scene(SceneId),
    Decision(PendingRollId),
    Call(CalledRollId),
    Ruling(RulingId),
}

impl ValidWhile {
    pub fn is_current(self, campaign: &Campaign, channel: ChannelId) -> bool {
        let place = campaign.channel_state(channel);
        match self {
            Self::Decision(id) => campaign.pending_rolls.contains_key(&id),
            Self::Call(id) => campaign.called_rolls.contains_key(&id),
            Self::Ruling(id) => campaign.rulings.contains_key(&id),
            Self::Combat(id) => place.combat.as_ref().is_some_and(|combat| combat.id == id),
            Self::Turn(id) => place
                .combat
                .as_ref()
                .is_some_and(|combat| combat.turn.id == id),
            Self::Scene(id) => campaign.scenes.all().any(|scene| scene.id == id),
            Self::ChaseRound(id) => place.running_pursuits().any(|pursuit| pursuit.round == id),
        }
    }
}
