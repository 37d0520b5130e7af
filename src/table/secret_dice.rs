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

/// One that has not been `used`, while there is any.
pub fn another_of<'a>(prompts: &[&str], used: impl Iterator<Item = &'a str>) -> Line {
    let used: Vec<&str> = used.collect();
    let fresh: Vec<&str> = prompts.iter().copied().filter(|prompt| !used.contains(prompt)).collect();
    let among = if fresh.is_empty() { prompts } else { &fresh };
    Line::clipped(among.choose(&mut rand::rng()).copied().unwrap_or_default())
}
