//! This module defines a live card, which is a public card whose controls expire as play moves on.
//! The campaign keeps the card's content for later edits, because it cannot be read back from
//! Discord.

use serde::{Deserialize, Serialize};

use super::{Campaign, invocation::ValidWhile};
use crate::{
    campaign::history::Markdown,
    ids::{CaseId, ChannelId},
};

/// A tone says how well things went for the players, and sets a card's colour. The card's text
/// always gives the same information.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    Best,
    Good,
    Mixed,
    Bad,
    Worst,
    Refusal,
}

/// This names an activity that continues on one card over several steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CardKind {
    /// The card is the combat tracker for one turn of a fight.
    Fight,
    Chase,
    /// The card offers the next moves in this case, until a newer card does.
    NextMoves(CaseId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LiveCard {
    pub channel: ChannelId,
    #[serde(rename = "matter")]
    pub kind: Option<CardKind>,
    /// These are the conditions under which the card's controls are valid. On a combat tracker, the
    /// first is the turn.
    pub moments: Vec<ValidWhile>,
    pub tone: Tone,
    /// This holds one entry for each step shown on the card, oldest first.
    pub log: Vec<Markdown>,
    /// The card shows this once it is over.
    pub ending: Markdown,
}

impl LiveCard {
    /// Returns whether all the card's conditions have expired. For a combat tracker, only the turn
    /// counts.
    pub fn is_over(&self, campaign: &Campaign) -> bool {
        if let Some(CardKind::NextMoves(case)) = self.kind {
            return !campaign.cases.get(&case).is_some_and(|it| it.is_open());
        }
        let deciding = if self.kind == Some(CardKind::Fight) {
            1
        } else {
            self.moments.len()
        };
        !self
            .moments
            .iter()
            .take(deciding)
            .any(|moment| moment.is_current(campaign, self.channel))
    }
}
