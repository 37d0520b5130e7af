//! This module tracks Point of View, the score for how much an NPC likes a character. It makes
//! social checks on that NPC easier or harder.

use serde::{Deserialize, Serialize};

use super::{PoliceAttitude, check::Difficulty};
use crate::text::vocabulary::vocabulary;

/// Point of View ranges from minus this value (hostile) to plus this value (eager to help).
pub const MOST_POINTS: i32 = 5;

vocabulary! {
    /// This says which part of a difficulty Point of View changes.
    pub enum DifficultyPart {
        Level = "level",
        Number = "number",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PointOfView {
    pub points: i32,
    pub knows_police: bool,
}

impl PointOfView {
    pub fn move_by(&mut self, points: i32) {
        self.points = self
            .points
            .saturating_add(points)
            .clamp(-MOST_POINTS, MOST_POINTS);
    }

    /// Records that the NPC has learnt that the character is police. The score moves by 1 the first
    /// time only.
    pub fn learn_police(&mut self, feeling: PoliceAttitude) {
        if !std::mem::replace(&mut self.knows_police, true) {
            self.move_by(if feeling == PoliceAttitude::Likes {
                1
            } else {
                -1
            });
        }
    }

    /// Makes a difficulty one step easier for every full 2 points in the character's favour, or one
    /// step harder for every full 2 points against.
    pub fn adjust(self, difficulty: Difficulty, lever: DifficultyPart) -> Difficulty {
        let swayed = |part: u32| part.saturating_add_signed(-(self.points / 2));
        match lever {
            DifficultyPart::Level => {
                Difficulty::nearest(swayed(difficulty.level()), difficulty.number())
            }
            DifficultyPart::Number => {
                Difficulty::nearest(difficulty.level(), swayed(difficulty.number()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_full_two_points_are_a_step_within_bounds() {
        let swayed = |points, lever| {
            PointOfView {
                points,
                knows_police: false,
            }
            .adjust(Difficulty::nearest(3, 2), lever)
            .to_string()
        };
        assert_eq!(
            [-5, -3, -1, 1, 2, 5].map(|points| swayed(points, DifficultyPart::Level)),
            ["L5 N2", "L4 N2", "L3 N2", "L3 N2", "L2 N2", "L2 N2"]
        );
        assert_eq!(
            [-4, 4].map(|points| swayed(points, DifficultyPart::Number)),
            ["L3 N4", "L3 N1"]
        );
    }

    #[test]
    fn learning_that_someone_is_police_counts_once() {
        let mut view = PointOfView {
            points: -3,
            knows_police: false,
        };
        view.learn_police(PoliceAttitude::Likes);
        view.learn_police(PoliceAttitude::Likes);
        assert_eq!(view.points, -2);
    }
}
