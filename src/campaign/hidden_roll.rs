//! This module defines a roll that was made in secret, which the campaign keeps until it is
//! revealed.

use serde::{Deserialize, Serialize};

use crate::{
    campaign::history::Markdown,
    ids::{ChannelId, CharacterId, UserId},
    text::vocabulary::vocabulary,
};

vocabulary! {
    pub enum Secrecy {
        Me = "me",
        Gm = "gm",
        Blind = "blind",
    }
}

/// The roll's `secrecy` decides who may see it: only the roller (`Me`), the roller and the GMs
/// (`Gm`), or only the GMs (`Blind`).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HiddenRoll {
    pub by: Option<UserId>,
    pub channel: ChannelId,
    pub secrecy: Secrecy,
    /// The title says who rolled, in words that give nothing away.
    pub title: Markdown,
    /// These lines are the reply that the table would have seen for an open roll.
    pub lines: Vec<Markdown>,
    /// This roll is added to the statistics once it is revealed.
    #[serde(rename = "trial")]
    pub roll: Option<crate::rules::roll::Roll>,
    /// This says whether a blind roll can earn a Detective Die once it is revealed.
    pub can_earn: bool,
    /// This character's wounds stay hidden until the roll is revealed.
    pub veils: Option<CharacterId>,
}
