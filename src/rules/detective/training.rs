//! This module spends skill points on skill levels, both for a new character and later.

use serde::{Deserialize, Serialize};

use super::skill::{HIGHEST_LEVEL, Skill, Skills};

/// A new character has `points` skill points to spend, and may not raise any skill above `cap`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SkillBudget {
    pub points: u32,
    pub cap: u32,
}

impl Default for SkillBudget {
    fn default() -> Self {
        Self { points: 8, cap: 3 }
    }
}

/// These are a character's unspent skill points. Points left over from creation cannot raise a
/// skill above the creation cap until the first solved case. Otherwise a character who was made
/// with no skills could go straight to level 9.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SkillPoints {
    pub from_creation: u32,
    pub free: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotTrain {
    OverCap { skill: Skill, cap: u32 },
    TooFewPoints { cost: u32, points: u32 },
}

impl SkillPoints {
    pub fn total(self) -> u32 {
        self.from_creation + self.free
    }

    /// Sets the number of unspent points. Any points that this adds are free of the creation cap.
    pub fn set_total(&mut self, total: u32) {
        self.from_creation = self.from_creation.min(total);
        self.free = total - self.from_creation;
    }

    /// Spends one point to raise `skill` by a level, and returns the new level.
    pub fn train(
        &mut self,
        skills: &mut Skills,
        skill: Skill,
        budget: SkillBudget,
    ) -> Result<u32, CannotTrain> {
        let level = skills.level(skill) + 1;
        if level > HIGHEST_LEVEL {
            return Err(CannotTrain::OverCap {
                skill,
                cap: HIGHEST_LEVEL,
            });
        } else if self.from_creation > 0 && level <= budget.cap {
            self.from_creation -= 1;
        } else if self.free > 0 {
            self.free -= 1;
        } else if self.from_creation > 0 {
            return Err(CannotTrain::OverCap {
                skill,
                cap: budget.cap,
            });
        } else {
            return Err(CannotTrain::TooFewPoints { cost: 1, points: 0 });
        }
        skills.set(skill, level);
        Ok(level)
    }
}

impl SkillBudget {
    /// Returns the points that a new character with these levels has left.
    pub fn spend_on(self, skills: &Skills) -> Result<SkillPoints, CannotTrain> {
        if let Some(&(skill, _)) = skills.trained().iter().find(|(_, level)| *level > self.cap) {
            return Err(CannotTrain::OverCap {
                skill,
                cap: self.cap,
            });
        }
        let cost = skills.cost();
        let left = self
            .points
            .checked_sub(cost)
            .ok_or(CannotTrain::TooFewPoints {
                cost,
                points: self.points,
            })?;
        Ok(SkillPoints {
            from_creation: left,
            free: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn creation_points_stop_at_the_cap_and_later_ones_do_not() {
        let budget = SkillBudget::default();
        let mut skills = Skills::default();
        skills.set(Skill::Locate, 3);
        let mut points = budget.spend_on(&skills).unwrap();
        assert_eq!(points.total(), 6);
        let over = CannotTrain::OverCap {
            skill: Skill::Locate,
            cap: 3,
        };
        assert_eq!(points.train(&mut skills, Skill::Locate, budget), Err(over));
        points.set_total(7);
        assert_eq!(points.train(&mut skills, Skill::Locate, budget), Ok(4));
        assert_eq!(
            points,
            SkillPoints {
                from_creation: 6,
                free: 0
            }
        );
    }
}
