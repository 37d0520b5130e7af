//! Six-sided dice, and where their faces come from.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most dice in one roll.
pub const MOST_DICE: u32 = 100;

pub trait Dice {
    /// One roll: `count` numbers, each from 1 to `sides`.
    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32>;

    /// While this is on, rolls are secret: they take no number, and stand outside the proof.
    fn conceal(&mut self, _on: bool) {}

    fn faces(&mut self, count: u32) -> Vec<Face> {
        self.roll(count, 6)
            .into_iter()
            .filter_map(Face::new)
            .collect()
    }

    fn face(&mut self) -> Face {
        self.faces(1).pop().unwrap_or(Face(1))
    }
}

/// What a d6 shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Face(u32);

impl Face {
    pub const SIX: Self = Self(6);
    #[cfg(test)]
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];

    pub fn new(pips: u32) -> Option<Self> {
        (1..=6).contains(&pips).then_some(Self(pips))
    }

    pub fn pips(self) -> u32 {
        self.0
    }
}

impl TryFrom<u32> for Face {
    type Error = &'static str;
    fn try_from(pips: u32) -> Result<Self, Self::Error> {
        Self::new(pips).ok_or("a face is 1 to 6")
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Dice that show the given faces in order, and fail the test if more are rolled.
#[cfg(test)]
pub struct Loaded(pub Vec<u32>);

#[cfg(test)]
impl Dice for Loaded {
    fn roll(&mut self, count: u32, _: u32) -> Vec<u32> {
        self.0.drain(..count as usize).collect()
    }
}

#[cfg(test)]
pub fn faces(pips: &[u32]) -> Vec<Face> {
    pips.iter().map(|&pips| Face::new(pips).unwrap()).collect()
}
