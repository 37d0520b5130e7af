//! A public card whose controls last only for a moment. It is remembered, since Discord's copy cannot be read back.

use serde::{Deserialize, Serialize};

use super::{Campaign, invocation::Moment};
use crate::ids::ChannelId;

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
pub enum Matter {
    /// One turn of it.
    Fight,
    Chase,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub channel: ChannelId,
    pub matter: Option<Matter>,
    /// Those that its controls belong to. A tracker's first is its turn.
    pub moments: Vec<Moment>,
    pub tone: Tone,
    /// What each step has put on it, in Markdown.
    pub log: Vec<String>,
    /// What it shows once it is over.
    pub ending: String,
}

impl Card {
    pub fn is_over(&self, campaign: &Campaign) -> bool {
        let deciding = if self.matter == Some(Matter::Fight) {
            1
        } else {
            self.moments.len()
        };
        !self
            .moments
            .iter()
            .take(deciding)
            .any(|moment| moment.is_now(campaign, self.channel))
    }
}
