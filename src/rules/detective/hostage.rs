//! Hostage situations.

use serde::{Deserialize, Serialize};

use super::{chase::Runner, check::Difficulty};
use crate::{ids::CharacterId, rules::dice::Face};

pub const SUCCESSES_PER_TAKER: u32 = 2;
pub const USUAL_LEVEL: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standoff {
    /// One taker, with a bystander as a shield.
    Shield {
        taker: CharacterId,
        hostage: Runner,
        /// Of a plea, where a GM has set one.
        #[serde(default)]
        difficulty: Option<Difficulty>,
    },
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

    /// Everyone in it who has a sheet.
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
    /// The lowest face of a d6 that harms the hostage.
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
