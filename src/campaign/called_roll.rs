//! A roll that a GM has asked for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    ids::{ChannelId, CharacterId},
    text::Phrase,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CalledRoll {
    pub channel: ChannelId,
    /// Those who have yet to roll, each with the roll as it will be made.
    pub owed: BTreeMap<CharacterId, Phrase>,
    /// The person that it is about.
    pub target: Option<CharacterId>,
}
