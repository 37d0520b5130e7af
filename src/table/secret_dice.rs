//! Chance that is not the game's.

use rand::seq::IndexedRandom;

use crate::{rules::dice::Dice, text::Line};

/// For picking names and the like. These are not the game's rolls, so they take no numbers.
pub struct SecretDice;

impl Dice for SecretDice {
    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32> {
        (0..count).map(|_| rand::random_range(1..=sides.max(1))).collect()
    }
}

pub fn any_of(prompts: &[&str]) -> Line {
    Line::clipped(prompts.choose(&mut rand::rng()).copied().unwrap_or_default())
}
