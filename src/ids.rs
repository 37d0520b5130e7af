//! This module gives every kind of id its own type, so that one kind cannot be passed as another.

use std::{fmt, num::ParseIntError, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u64);

        impl From<u64> for $name {
            fn from(number: u64) -> Self {
                Self(number)
            }
        }

        impl From<$name> for u64 {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = ParseIntError;
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )*};
}

ids! {
    UserId,
    ServerId,
    /// This identifies the bot's own Discord application.
    ApplicationId,
    /// This identifies a channel, a thread or a DM.
    ChannelId,
    /// This is Discord's id for one command, press or form.
    InteractionId,
    CampaignId,
    CharacterId,
    /// This identifies a pending roll.
    PendingRollId,
    SceneId,
    CaseId,
    /// The ids of places, people and clues are unique only within one case.
    PlaceId,
    PersonId,
    ClueId,
    HiddenRollId,
    /// This identifies a roll that a GM has asked for.
    CalledRollId,
    /// This identifies a move that waits for a GM.
    RulingId,
    CombatId,
    /// This identifies one combatant's turn in one round.
    TurnId,
    /// This identifies one round of one pursuit.
    RoundId,
    /// This identifies a card that is remembered so that it can be edited later.
    CardId,
    MessageId,
}

impl UserId {
    /// This bit marks a placeholder id. No real Discord id has the top bit set.
    const PLACEHOLDER_BIT: u64 = 1 << 63;

    /// Returns a placeholder id for a user who is named in an imported file but has not played
    /// here. The placeholder is a hash, so nothing is linked to the user until they do play.
    pub fn placeholder(self) -> Self {
        let digest = Sha256::digest(self.0.to_be_bytes());
        let hash = digest
            .first_chunk()
            .map_or(0, |bytes| u64::from_be_bytes(*bytes));
        if self.is_placeholder() {
            self
        } else {
            Self(hash | Self::PLACEHOLDER_BIT)
        }
    }

    pub fn is_placeholder(self) -> bool {
        self.0 & Self::PLACEHOLDER_BIT != 0
    }
}

/// A home is the server, user or terminal that a campaign belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Server(ServerId),
    /// The campaign belongs to one user, and is played in their DMs.
    Direct(UserId),
    Terminal,
}

/// A shard is one of the bot's gateway connections. It serves the servers for which
/// `(id >> 22) % of` equals `number`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub number: u32,
    pub of: u32,
}

impl InteractionId {
    /// Derives an id for a step that did not come from an interaction. The id has its top bit set,
    /// so it cannot clash with one of Discord's.
    pub fn made_from(text: &str) -> Self {
        use sha2::Digest;
        Self(
            sha2::Sha256::digest(text)
                .first_chunk()
                .map_or(0, |bytes| u64::from_be_bytes(*bytes))
                | 1 << 63,
        )
    }

    /// Returns the id for journalling a part of this step's result that goes to another channel.
    pub fn part(self, number: usize) -> Self {
        Self::made_from(&format!("{self}/{number}"))
    }
}

/// Returns the lowest id that Discord can give to anything made at this Unix time in milliseconds.
pub fn snowflake(milliseconds: i64) -> u64 {
    const DISCORD_EPOCH: i64 = 1_420_070_400_000;
    u64::try_from(milliseconds.saturating_sub(DISCORD_EPOCH)).unwrap_or(0) << 22
}
