//! Every kind of id has a type of its own, so that one cannot stand in for another.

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
    /// The bot itself.
    ApplicationId,
    /// A channel, a thread or a DM.
    ChannelId,
    /// One command, press or form, as Discord numbered it.
    InteractionId,
    CampaignId,
    CharacterId,
    DecisionId,
    SceneId,
    CaseId,
    /// These three count within one case.
    PlaceId,
    PersonId,
    ClueId,
    HiddenRollId,
    /// A roll that a GM has asked for.
    CalledRollId,
    CombatId,
    /// One combatant's turn in one round.
    TurnId,
    /// One round of one pursuit.
    RoundId,
    /// A card that is remembered, to be edited.
    CardId,
    MessageId,
}

impl UserId {
    /// No snowflake has the top bit.
    const ABSENT: u64 = 1 << 63;

    /// Stands in for a user whom a file names, and who has not played here. It links nothing to them until they do.
    pub fn absent(self) -> Self {
        let digest = Sha256::digest(self.0.to_be_bytes());
        let hash = digest
            .first_chunk()
            .map_or(0, |bytes| u64::from_be_bytes(*bytes));
        if self.is_absent() {
            self
        } else {
            Self(hash | Self::ABSENT)
        }
    }

    pub fn is_absent(self) -> bool {
        self.0 & Self::ABSENT != 0
    }
}

/// Whom a campaign belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Server(ServerId),
    /// One user's DMs.
    Direct(UserId),
    Terminal,
}

/// One of the gateway's connections. It has the servers for which `(id >> 22) % of` is its number.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub number: u32,
    pub of: u32,
}

impl InteractionId {
    /// An id for a step that no interaction brought. It has the top bit, which none of Discord's has.
    pub fn made_from(text: &str) -> Self {
        use sha2::Digest;
        Self(
            sha2::Sha256::digest(text)
                .first_chunk()
                .map_or(0, |bytes| u64::from_be_bytes(*bytes))
                | 1 << 63,
        )
    }

    /// The id under which one of this step's results in another channel is journalled.
    pub fn part(self, number: usize) -> Self {
        Self::made_from(&format!("{self}/{number}"))
    }
}
