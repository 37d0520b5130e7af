//! Situations that the game names, with the abilities that they test.

use super::ability::Ability;
use crate::text::vocabulary::vocabulary;

vocabulary! {
    pub enum Straight {
        BreakDownADoor = "break down a door",
        LionsDen = "walk into the lion's den",
        Puzzle = "solve a puzzle",
        Dance = "dance",
        Fence = "hop a fence",
        Clues = "search for clues",
        Audition = "pass an audition",
    }
}

impl Straight {
    pub fn ability(self) -> Ability {
        match self {
            Self::BreakDownADoor => Ability::Fists,
            Self::LionsDen => Ability::Nerves,
            Self::Puzzle => Ability::Brains,
            Self::Dance | Self::Fence => Ability::Feet,
            Self::Clues => Ability::Nose,
            Self::Audition => Ability::Face,
        }
    }
}
