//! This module tracks a detective's rank and promotion, and awards points for solved cases.

use serde::{Deserialize, Serialize};

use super::{Sheet, check::Difficulty, money::Money, skill::Skill};
use crate::text::vocabulary::{Vocabulary, vocabulary};

pub const CASES_PER_NOIR_POINT: u32 = 5;
/// A detective above the rank of Patrol is expected to own this many suits.
pub const SUITS_EXPECTED: u32 = 2;

vocabulary! {
    pub enum Rank {
        Patrol = "Patrol",
        Traffic = "Traffic",
        Arson = "Arson",
        Homicide = "Homicide",
        Vice = "Vice",
        Agent = "Agent",
    }
}

impl Rank {
    pub fn above(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn below(self) -> Option<Self> {
        Self::ALL.get((self as usize).checked_sub(1)?).copied()
    }

    /// Returns how many cases a detective of this rank must solve before trying for promotion.
    /// The same number of failed cases allows a demotion.
    pub fn cases_needed(self) -> u32 {
        if self == Self::Patrol { 2 } else { 4 }
    }

    /// Returns the check that a detective must pass to be promoted to this rank.
    pub fn entry_check(self) -> Option<(Skill, Difficulty)> {
        let (skill, level, number) = match self {
            Self::Patrol => return None,
            Self::Traffic => (Skill::Drive, 4, 2),
            Self::Arson => (Skill::Locate, 4, 2),
            Self::Homicide => (Skill::Observe, 5, 3),
            Self::Vice => (Skill::Health, 5, 3),
            Self::Agent => (Skill::Intuition, 6, 4),
        };
        Some((skill, Difficulty::nearest(level, number)))
    }

    pub fn weekly_pay(self) -> Money {
        Money::dollars(match self {
            Self::Patrol => 65,
            Self::Traffic => 78,
            Self::Arson => 85,
            Self::Homicide => 100,
            Self::Vice => 120,
            Self::Agent => 150,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    pub rank: Rank,
    /// This count and `failed` cover only the cases at the current rank.
    pub solved: u32,
    pub failed: u32,
    /// This is true if the detective has tried for promotion since the last solved case.
    pub tried: bool,
    pub solved_in_all: u32,
    /// This counts the skill points that solved cases have earned.
    pub points_earned: u32,
    /// This counts the cases solved since the last skill point was earned.
    pub toward_next_point: u32,
    pub noir_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotPromote {
    AtTheTop,
    /// The detective must solve this many more cases first.
    CasesShort(u32),
}

impl Career {
    /// Returns how many solved cases the next skill point takes. The first six points take one case
    /// each, and then the cost rises by one for every five points, up to five cases.
    pub fn cases_per_point(&self) -> u32 {
        self.points_earned.div_ceil(5).clamp(1, 5)
    }

    pub fn next_rank(&self) -> Result<Rank, CannotPromote> {
        let above = self.rank.above().ok_or(CannotPromote::AtTheTop)?;
        match self
            .rank
            .cases_needed()
            .saturating_sub(self.solved)
            .max(self.tried.into())
        {
            0 => Ok(above),
            short => Err(CannotPromote::CasesShort(short)),
        }
    }

    /// Moves to `rank`, and resets the counts of cases at the current rank.
    pub fn set_rank(&mut self, rank: Rank) {
        *self = Self {
            rank,
            solved: 0,
            failed: 0,
            tried: false,
            ..*self
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reward {
    pub skill_point: bool,
    pub noir_point: bool,
}

impl Sheet {
    /// Records a solved case and awards any points. It also frees the skill points left over from
    /// character creation from their level cap.
    pub fn solve_case(&mut self) -> Reward {
        let career = &mut self.career;
        career.solved += 1;
        career.solved_in_all += 1;
        career.toward_next_point += 1;
        career.tried = false;
        let reward = Reward {
            skill_point: career.toward_next_point >= career.cases_per_point(),
            noir_point: career.solved_in_all.is_multiple_of(CASES_PER_NOIR_POINT),
        };
        if reward.skill_point {
            career.points_earned += 1;
            career.toward_next_point = 0;
        }
        career.noir_points += u32::from(reward.noir_point);
        self.skill_points.free +=
            std::mem::take(&mut self.skill_points.from_creation) + u32::from(reward.skill_point);
        reward
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skill_points_come_ever_more_slowly_and_a_noir_point_every_fifth_case() {
        let mut sheet = Sheet::default();
        let earning: Vec<u32> = (1..=61)
            .filter(|_| sheet.solve_case().skill_point)
            .collect();
        assert_eq!(
            earning,
            [
                1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 19, 22, 25, 28, 31, 35, 39, 43, 47, 51, 56, 61
            ]
        );
        assert_eq!(sheet.career.noir_points, 12);
    }

    #[test]
    fn a_failed_try_for_promotion_waits_for_another_solved_case() {
        let mut sheet = Sheet::default();
        sheet.solve_case();
        assert_eq!(sheet.career.next_rank(), Err(CannotPromote::CasesShort(1)));
        sheet.solve_case();
        sheet.career.tried = true;
        assert_eq!(sheet.career.next_rank(), Err(CannotPromote::CasesShort(1)));
        sheet.solve_case();
        assert_eq!(sheet.career.next_rank(), Ok(Rank::Traffic));
        sheet.career.set_rank(Rank::Traffic);
        assert_eq!(sheet.career.next_rank(), Err(CannotPromote::CasesShort(4)));
    }
}
