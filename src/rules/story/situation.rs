//! This module lists the situations that the story game names, and the abilities that each tests.

use super::ability::Ability;
use crate::text::vocabulary::vocabulary;

vocabulary! {
    /// Each of these situations is a Straight Test, which one character rolls alone.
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

vocabulary! {
    /// Each of these situations is a Versus Test between two characters.
    pub enum Versus {
        Seduction = "seduction" | "seduce",
        Intimidation = "intimidation" | "intimidate",
        Torture = "torture",
        FistFight = "fist fight" | "fistfight",
        LegalProceeding = "legal proceeding",
        Trick = "trick",
        Outsmart = "outsmart",
        Understand = "understand",
        Lie = "lie",
        Debate = "debate",
        Chase = "chase",
        QuickDraw = "quick draw",
        Track = "track",
    }
}

impl Versus {
    /// Returns the actor's ability and the opponent's ability, in that order.
    pub fn abilities(self) -> (Ability, Ability) {
        use Ability::*;
        match self {
            Self::Seduction => (Face, Spine),
            Self::Intimidation => (Nerves, Spine),
            Self::Torture => (Fists, Spine),
            Self::FistFight => (Fists, Fists),
            Self::LegalProceeding => (Nose, Nose),
            Self::Trick => (Face, Nerves),
            Self::Outsmart => (Brains, Nose),
            Self::Understand => (Nose, Brains),
            Self::Lie => (Nerves, Nose),
            Self::Debate => (Brains, Brains),
            Self::Chase | Self::QuickDraw => (Feet, Feet),
            Self::Track => (Nose, Feet),
        }
    }
}
