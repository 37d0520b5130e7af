//! This module holds a roll that a GM has asked for, until every character has made it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    ids::{ChannelId, CharacterId},
    text::Phrase,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CalledRoll {
    pub channel: ChannelId,
    /// These characters have yet to roll. Each value is the text of that character's roll.
    pub owed: BTreeMap<CharacterId, Phrase>,
    /// This is the character whom the roll is aimed at, if any.
    pub target: Option<CharacterId>,
}
