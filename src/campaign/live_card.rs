//! A public card whose controls last only for a moment. It is remembered, since Discord's copy cannot be read back.

use serde::{Deserialize, Serialize};

use super::{Campaign, invocation::ValidWhile};
use crate::{campaign::history::Markdown, ids::ChannelId};

/// How the players have fared, as a colour. The words always say the same.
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

/// What goes on over several steps, on one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CardKind {
    /// One turn of it.
    Fight,
    Chase,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LiveCard {
    pub channel: ChannelId,
    #[serde(rename = "matter")]
    pub kind: Option<CardKind>,
    /// Those that its controls belong to. A tracker's first is its turn.
    pub moments: Vec<ValidWhile>,
    pub tone: Tone,
    /// What each step has put on it, in Markdown.
    pub log: Vec<Markdown>,
    /// What it shows once it is over.
    pub ending: Markdown,
}

impl LiveCard {
    pub fn is_over(&self, campaign: &Campaign) -> bool {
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
