//! This module tracks a character's stress, which gives a penalty to all rolls until it is
//! relieved.

use serde::{Deserialize, Serialize};

use super::clock::Span;

pub const STRESS_PER_PENALTY: u32 = 3;
pub const TIME_TO_RELAX: Span = Span::hours(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stress(pub u32);

impl Stress {
    pub fn penalty(self) -> u32 {
        self.0 / STRESS_PER_PENALTY
    }

    pub fn add(&mut self, points: u32) {
        self.0 = self.0.saturating_add(points);
    }

    /// Removes up to `points` of stress, and returns how much was removed.
    pub fn remove(&mut self, points: u32) -> u32 {
        let removed = points.min(self.0);
        self.0 -= removed;
        removed
    }

    pub fn relax(&mut self, length: Span) -> u32 {
        self.remove(length.div_floor(TIME_TO_RELAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_three_stress_give_one_penalty() {
        assert_eq!(
            [2, 3, 5, 6].map(|points| Stress(points).penalty()),
            [0, 1, 1, 2]
        );
    }

    #[test]
    fn each_full_two_hours_remove_one_down_to_none() {
        assert_eq!(
            [1, 2, 5, 24].map(|hours| Stress(4).relax(Span::hours(hours))),
            [0, 1, 2, 4]
        );
    }
}
