//! A command with its arguments, typed by a user or offered as a button.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::ids::{CalledRollId, ChannelId, CombatId, DecisionId, RoundId, SceneId, TurnId, UserId};

/// Every value is text here. The command's declaration gives it a type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invocation {
    pub command: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub args: BTreeMap<String, String>,
}

/// A call that a button or a menu entry will make. It runs with the rights of whoever presses it.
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
    /// Its reply takes the place of the card that it is on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub in_place: bool,
}

impl Offer {
    /// It only keeps the positions of those after it.
    pub fn is_withdrawn(&self) -> bool {
        self.invocation.command.is_empty()
    }
}

impl Uses {
    fn is_once(&self) -> bool {
        *self == Self::Once
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Uses {
    #[default]
    Once,
    /// One answer to a question: pressing it uses up the others with the same number.
    OneOf(u8),
    /// For several people to press. The command itself refuses a repeat.
    Shared,
    /// Once, within the hour, and only until another such is made. It holds a file, and those must not pile up.
    Newest,
}

/// A stretch of play that an offer belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValidWhile {
    Combat(CombatId),
    Turn(TurnId),
    ChaseRound(RoundId),
    Scene(SceneId),
    Decision(DecisionId),
    Call(CalledRollId),
}

impl ValidWhile {
    pub fn is_now(self, campaign: &Campaign, channel: ChannelId) -> bool {
        let place = campaign.place(channel);
        match self {
            Self::Decision(id) => campaign.decisions.contains_key(&id),
            Self::Call(id) => campaign.called_rolls.contains_key(&id),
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
