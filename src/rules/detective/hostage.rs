//! This module defines hostage standoffs, and the risk that a hostage is harmed.

use serde::{Deserialize, Serialize};

use super::{chase::Runner, check::Difficulty};
use crate::{ids::CharacterId, rules::dice::Face};

pub const SUCCESSES_PER_TAKER: u32 = 2;
pub const USUAL_LEVEL: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standoff {
    /// One hostage taker is using a bystander as a shield.
    Shield {
        taker: CharacterId,
        hostage: Runner,
        /// This is the difficulty of pleading with the taker, if a GM has set it.
        #[serde(default)]
        difficulty: Option<Difficulty>,
    },
    /// Several takers hold hostages. Charm successes at `level` add up over pleas, until there are
    /// [`SUCCESSES_PER_TAKER`] for each taker.
    Group {
        takers: u32,
        level: u32,
        successes: u32,
    },
}

impl Standoff {
    pub fn taker(&self) -> Option<CharacterId> {
        match self {
            Self::Shield { taker, .. } => Some(*taker),
            Self::Group { .. } => None,
        }
    }

    /// Returns everyone in the standoff who has a character sheet.
    pub fn people(&self) -> Vec<CharacterId> {
        match self {
            Self::Shield { taker, hostage, .. } => {
                [*taker].into_iter().chain(hostage.id()).collect()
            }
            Self::Group { .. } => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    MissedAttack,
    FailedPlea,
}

impl Risk {
    /// Returns the lowest face of a d6 that harms the hostage.
    pub fn threshold(self) -> u32 {
        match self {
            Self::MissedAttack => 3,
            Self::FailedPlea => 5,
        }
    }

    pub fn harms(self, face: Face) -> bool {
        face.pips() >= self.threshold()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_miss_harms_on_three_and_a_failed_plea_on_five() {
        let harming = |risk: Risk| {
            Face::ALL
                .into_iter()
                .filter(|&face| risk.harms(face))
                .map(Face::pips)
                .collect::<Vec<_>>()
        };
        assert_eq!(harming(Risk::MissedAttack), [3, 4, 5, 6]);
        assert_eq!(harming(Risk::FailedPlea), [5, 6]);
    }
}
