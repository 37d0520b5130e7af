//! This module scores a chase round by round. The first side to win three rounds makes the catch or
//! escapes.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{
    check::{Difficulty, Outcome},
    skill::Skill,
};
use crate::{
    ids::{CharacterId, RoundId},
    text::{Name, names::are_same, vocabulary::vocabulary},
};

pub const ROUNDS_TO_WIN: u32 = 3;
/// A Total Success or Total Failure ends a chase at once only on at least this many dice. On fewer
/// dice those outcomes are too likely.
const DICE_TO_END: u32 = 3;

vocabulary! {
    /// This command option says which sides of a chase are in a vehicle.
    pub enum Vehicle {
        Me = "me",
        Them = "them",
        Both = "both",
        Neither = "neither" | "none" | "on foot",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Runner {
    Character(CharacterId),
    /// This person has only a name, and no character sheet.
    Ordinary(Name),
}

impl PartialEq for Runner {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Character(one), Self::Character(other)) => one == other,
            (Self::Ordinary(one), Self::Ordinary(other)) => are_same(one.as_str(), other.as_str()),
            _ => false,
        }
    }
}

impl Runner {
    pub fn id(&self) -> Option<CharacterId> {
        match self {
            Self::Character(id) => Some(*id),
            Self::Ordinary(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Pursuer,
    Quarry,
}

impl Role {
    pub fn other(self) -> Self {
        match self {
            Self::Pursuer => Self::Quarry,
            Self::Quarry => Self::Pursuer,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub runner: Runner,
    pub driving: bool,
    pub wins: u32,
}

/// A pursuit is one pursuer chasing one quarry. If there are several pursuers, each has a separate
/// pursuit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pursuit {
    /// This identifies the round that will be rolled next.
    pub round: RoundId,
    pub pursuer: Side,
    pub quarry: Side,
    /// This difficulty is used when only one side rolls, which makes the round a check.
    pub difficulty: Difficulty,
}

impl Pursuit {
    pub fn side(&self, role: Role) -> &Side {
        match role {
            Role::Pursuer => &self.pursuer,
            Role::Quarry => &self.quarry,
        }
    }

    pub fn side_mut(&mut self, role: Role) -> &mut Side {
        match role {
            Role::Pursuer => &mut self.pursuer,
            Role::Quarry => &mut self.quarry,
        }
    }

    pub fn is_between(&self, pursuer: &Runner, quarry: &Runner) -> bool {
        self.pursuer.runner == *pursuer && self.quarry.runner == *quarry
    }

    pub fn role_of(&self, who: CharacterId) -> Option<Role> {
        [Role::Pursuer, Role::Quarry]
            .into_iter()
            .find(|&role| self.side(role).runner.id() == Some(who))
    }

    /// Returns the runners who have a character sheet, with the pursuer first.
    pub fn people(&self) -> impl Iterator<Item = CharacterId> {
        [self.pursuer.runner.id(), self.quarry.runner.id()]
            .into_iter()
            .flatten()
    }

    pub fn skill(&self, role: Role) -> Skill {
        match role {
            _ if self.side(role).driving => Skill::Drive,
            Role::Pursuer => Skill::Chase,
            Role::Quarry => Skill::Flee,
        }
    }

    /// Scores a round in which both sides rolled Ratings. `Greater` means that `role` won.
    pub fn score_ratings(&mut self, role: Role, result: Ordering) {
        match result {
            Ordering::Greater => self.side_mut(role).wins += 1,
            Ordering::Less => self.side_mut(role.other()).wins += 1,
            Ordering::Equal => {}
        }
    }

    /// Scores a round in which only `role` rolled.
    pub fn score_check(&mut self, role: Role, outcome: Outcome, dice: u32) {
        let side = self.side_mut(if outcome.passes() { role } else { role.other() });
        let at_once =
            dice >= DICE_TO_END && matches!(outcome, Outcome::TotalSuccess | Outcome::TotalFailure);
        side.wins = if at_once {
            ROUNDS_TO_WIN
        } else {
            side.wins + 1
        };
    }

    pub fn winner(&self) -> Option<Role> {
        [Role::Pursuer, Role::Quarry]
            .into_iter()
            .find(|&role| self.side(role).wins >= ROUNDS_TO_WIN)
    }
}

#[cfg(test)]
mod tests {
    use super::{Ordering::*, Outcome::*, *};

    fn pursuit() -> Pursuit {
        let side = |id| Side {
            runner: Runner::Character(CharacterId(id)),
            driving: false,
            wins: 0,
        };
        Pursuit {
            round: RoundId(0),
            pursuer: side(1),
            quarry: side(2),
            difficulty: Difficulty::default(),
        }
    }

    #[test]
    fn three_wins_need_not_be_in_a_row_and_a_tie_scores_for_nobody() {
        let mut chase = pursuit();
        for result in [Greater, Less, Equal, Greater, Less, Equal] {
            chase.score_ratings(Role::Pursuer, result);
            assert_eq!(chase.winner(), None);
        }
        chase.score_ratings(Role::Quarry, Greater);
        assert_eq!(chase.winner(), Some(Role::Quarry));
    }

    #[test]
    fn against_ordinary_people_a_total_outcome_ends_it_at_once() {
        let after = |outcomes: &[Outcome]| {
            let mut chase = pursuit();
            outcomes
                .iter()
                .for_each(|&outcome| chase.score_check(Role::Quarry, outcome, 3));
            chase.winner()
        };
        assert_eq!(after(&[TotalSuccess]), Some(Role::Quarry));
        assert_eq!(
            after(&[MinorSuccess, MinorSuccess, TotalFailure]),
            Some(Role::Pursuer)
        );
        assert_eq!(after(&[MinorSuccess, MinorFailure, SuccessAtACost]), None);
        assert_eq!(
            after(&[MinorSuccess, SuccessAtACost, MinorSuccess]),
            Some(Role::Quarry)
        );
        assert_eq!(after(&[MinorFailure; 3]), Some(Role::Pursuer));
    }

    #[test]
    fn on_two_dice_a_total_outcome_is_one_round() {
        let mut chase = pursuit();
        chase.score_check(Role::Quarry, TotalSuccess, 2);
        chase.score_check(Role::Quarry, TotalFailure, 2);
        assert_eq!((chase.quarry.wins, chase.pursuer.wins), (1, 1));
    }

    #[test]
    fn whoever_is_in_a_vehicle_rolls_drive() {
        let mut chase = pursuit();
        chase.quarry.driving = true;
        assert_eq!(
            [Role::Pursuer, Role::Quarry].map(|role| chase.skill(role)),
            [Skill::Chase, Skill::Drive]
        );
    }
}
