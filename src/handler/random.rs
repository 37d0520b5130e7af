//! This module makes random choices that are not rolls in the game, such as picking a name.

use rand::seq::IteratorRandom;

use crate::rules::dice::Dice;

/// These dice do not use the campaign's seed, and their rolls are not numbered or logged.
pub struct UnloggedDice;

impl Dice for UnloggedDice {
    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32> {
        (0..count)
            .map(|_| rand::random_range(1..=sides.max(1)))
            .collect()
    }
}

/// Picks a random idea that no text in `used` contains. Returns the first idea if all are used.
pub fn pick_unused<'a, 'b>(ideas: &'a [String], used: impl Iterator<Item = &'b str>) -> &'a str {
    let used: Vec<&str> = used.collect();
    let fresh = ideas
        .iter()
        .filter(|idea| !used.iter().any(|text| text.contains(idea.as_str())));
    fresh
        .choose(&mut rand::rng())
        .or(ideas.first())
        .map_or("", String::as_str)
}
