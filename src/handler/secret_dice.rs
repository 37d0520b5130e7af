//! Chance that is not the game's.

use rand::seq::IteratorRandom;

use crate::rules::dice::Dice;

/// For picking names and the like. These are not the game's rolls, so they take no numbers.
pub struct SecretDice;

impl Dice for SecretDice {
    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32> {
        (0..count)
            .map(|_| rand::random_range(1..=sides.max(1)))
            .collect()
    }
}

/// One that no text in `used` has in it, while there is any.
pub fn another_of<'a, 'b>(ideas: &'a [String], used: impl Iterator<Item = &'b str>) -> &'a str {
    let used: Vec<&str> = used.collect();
    let fresh = ideas
        .iter()
        .filter(|idea| !used.iter().any(|text| text.contains(idea.as_str())));
    fresh
        .choose(&mut rand::rng())
        .or(ideas.first())
        .map_or("", String::as_str)
}
