//! A roll that was made in secret, kept until it is revealed.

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HiddenRoll {
    pub by: Option<UserId>,
    pub channel: ChannelId,
    pub secrecy: Secrecy,
    /// Who rolled, in words that give nothing away.
    pub title: Markdown,
    /// The reply, as the table would have seen it.
    pub lines: Vec<Markdown>,
    /// It counts toward the statistics once it is revealed.
    #[serde(rename = "trial")]
    pub roll: Option<crate::rules::roll::Roll>,
    /// Whether a blind roll can earn a Detective Die once it is revealed.
    pub can_earn: bool,
    /// Whose wounds it veils.
    pub veils: Option<CharacterId>,
}
