//! This module defines the face of a six-sided die, and the trait that the rules roll dice through.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One roll may have at most this many dice.
pub const MOST_DICE: u32 = 100;

/// The rules get all their random numbers through this trait, so that tests can fix the results.
pub trait Dice {
    /// Makes one roll, and returns `count` numbers, each from 1 to `sides`.
    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32>;

    /// Turns secret rolling on or off. A secret roll gets no roll number and is left out of the
    /// fairness proof (see `docs/reference/provable-dice.md`).
    fn set_secret(&mut self, _on: bool) {}

    /// Rolls `count` six-sided dice.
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

/// A face is the number that a six-sided die shows. It is always from 1 to 6.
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

/// These test dice show the given faces in order, and panic if more are rolled.
#[cfg(test)]
pub struct LoadedDice(pub Vec<u32>);

#[cfg(test)]
impl Dice for LoadedDice {
    fn roll(&mut self, count: u32, _: u32) -> Vec<u32> {
        self.0.drain(..count as usize).collect()
    }
}

#[cfg(test)]
pub fn faces(pips: &[u32]) -> Vec<Face> {
    pips.iter().map(|&pips| Face::new(pips).unwrap()).collect()
}
