//! This module holds the rules of the two games. Nothing here does I/O or reads a clock, and the
//! caller passes in the dice.

pub mod case;
pub mod character;
pub mod detective;
pub mod dice;
pub mod modifiers;
pub mod mystery;
pub mod odds;
pub mod plain;
pub mod roll;
pub mod safety;
pub mod slots;
pub mod story;
pub mod subject;

use crate::text::vocabulary::vocabulary;

vocabulary! {
    /// This setting says which games a campaign plays.
    pub enum Rules {
        Both = "both",
        Detective = "detective",
        Story = "story",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Detective,
    Story,
}

impl Rules {
    pub fn plays(self, game: Game) -> bool {
        !matches!(
            (self, game),
            (Self::Detective, Game::Story) | (Self::Story, Game::Detective)
        )
    }
}

/// Returns settings that make a property test try the same cases on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1950),
        failure_persistence: None,
        ..Default::default()
    }
}
