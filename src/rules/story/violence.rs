//! This module says which Violence Level and abilities each violent act needs, decides the result
//! of torture, and classifies weapons by name.

use serde::{Deserialize, Serialize};

use super::{ability::Ability, wound::Severity};
use crate::text::{names::fold, vocabulary::vocabulary};

vocabulary! {
    pub enum Range {
        Close = "close",
        Medium = "medium",
        Long = "long",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ViolentAct {
    Fight { armed: bool },
    Fire(Range),
    Torture { hidden: bool },
}

impl ViolentAct {
    /// Returns the Violence Level that the scene must reach before this act can be done.
    pub fn violence_level(self) -> u32 {
        match self {
            Self::Fight { armed: false } | Self::Torture { .. } => 1,
            Self::Fight { armed: true } => 2,
            Self::Fire(_) => 3,
        }
    }

    /// Returns the actor's ability, and the ability that the target resists with, if any.
    pub fn abilities(self) -> (Ability, Option<Ability>) {
        match self {
            Self::Fight { .. } => (Ability::Fists, Some(Ability::Fists)),
            Self::Fire(_) => (Ability::Nose, None),
            Self::Torture { .. } => (Ability::Fists, Some(Ability::Spine)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confession {
    Truth,
    Lies,
    Silence,
}

/// A torturer who loses by more than this gives the victim a Mortal Wound.
pub const BOTCH_MARGIN: i32 = 2;

/// Returns what the victim says and the wound that they take, or `None` for a tie. `lead` is the
/// torturer's total minus the victim's.
pub fn torture(margin: i32, victim_holds_out: bool) -> Option<(Confession, Severity)> {
    let loss = if victim_holds_out {
        Confession::Silence
    } else {
        Confession::Lies
    };
    match margin {
        0 => None,
        1.. => Some((Confession::Truth, Severity::Minor)),
        _ => Some((
            loss,
            if -margin > BOTCH_MARGIN {
                Severity::Mortal
            } else {
                Severity::Major
            },
        )),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    BareHands,
    /// This covers clubs, knives and any weapon whose name is not recognised.
    Handheld,
    Gun,
    /// This covers explosives, poison, fire and drowning.
    Deadly,
}

const GUNS: &str = "gun guns handgun shotgun machinegun pistol pistols revolver rifle carbine derringer firearm automatic tommy \
    colt luger mauser beretta browning magnum snubnose gat roscoe 22 25 32 38 44 45";
const DEADLY: &str = "poison poisoned poisoning arsenic cyanide strychnine gas acid bomb dynamite grenade explosive explosives \
    tnt nitro molotov fire drown drowning";

impl Weapon {
    /// Guesses the kind of weapon from the words in a name that a user typed.
    pub fn named(name: &str) -> Self {
        let name = fold(name);
        let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
        let has = |known: &str| known.split(' ').any(|word| words.contains(&word));
        if ["none", "fists", "hands", "bare hands", "unarmed"].contains(&name.as_str()) {
            Self::BareHands
        } else if has("butt whip whipping poker iron axe extinguisher pipe") {
            // This comes first so that "pistol butt" is not a gun and "fire iron" is not deadly.
            Self::Handheld
        } else if has(GUNS) {
            Self::Gun
        } else if has(DEADLY) {
            Self::Deadly
        } else {
            Self::Handheld
        }
    }

    pub fn act(self) -> ViolentAct {
        if self == Self::Gun {
            ViolentAct::Fire(Range::Close)
        } else {
            ViolentAct::Fight {
                armed: self != Self::BareHands,
            }
        }
    }

    pub fn violence_level(self) -> u32 {
        if self == Self::Deadly {
            3
        } else {
            self.act().violence_level()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Confession::*, Severity::*, *};

    #[test]
    fn torture_goes_worse_for_the_victim_the_worse_it_is_done() {
        assert_eq!(
            [1, 0, -2, -3].map(|lead| torture(lead, false)),
            [
                Some((Truth, Minor)),
                None,
                Some((Lies, Major)),
                Some((Lies, Mortal))
            ]
        );
        assert_eq!(
            [1, -1].map(|lead| torture(lead, true)),
            [Some((Truth, Minor)), Some((Silence, Major))]
        );
    }
}
