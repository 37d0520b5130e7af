//! This module decides how an attack is rolled: whether the target rolls too, and which dice each
//! side uses.

use serde::{Deserialize, Serialize};

use super::{
    check::Outcome,
    injury::{Damage, Harm},
    knack::Knack,
    skill::Skill,
};
use crate::{rules::character::Character, text::vocabulary::vocabulary};

vocabulary! {
    pub enum AttackMeans {
        Strike = "strike" | "punch" | "fists",
        Shoot = "shoot" | "gun",
        Wrestle = "wrestle" | "grapple",
        Car = "car" | "drive",
    }
}

impl AttackMeans {
    pub fn harm(self) -> Harm {
        match self {
            Self::Strike => Harm::Strike,
            Self::Shoot => Harm::Gun,
            Self::Car => Harm::Car,
            Self::Wrestle => Harm::Other,
        }
    }

    /// Returns the story game's Violence Level for this attack. A car counts the same as a gun.
    pub fn violence_level(self) -> u32 {
        if matches!(self, Self::Shoot | Self::Car) {
            3
        } else {
            1
        }
    }

    /// Returns the damage of an attack that was rolled as a check, or `None` if the check failed.
    pub fn damage(self, outcome: Outcome, dice: u32) -> Option<Damage> {
        outcome.passes().then(|| {
            if outcome == Outcome::TotalSuccess {
                Damage::total_success(self.harm(), dice)
            } else {
                Damage::HIT
            }
        })
    }
}

/// This is the skill that one side rolls, and whether its dice are halved (rounding up).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackPool {
    pub skill: Skill,
    pub halved: bool,
}

impl AttackPool {
    fn full(skill: Skill) -> Self {
        Self {
            skill,
            halved: false,
        }
    }

    pub fn level(self, character: &Character) -> u32 {
        let level = character.detective.level(self.skill);
        if self.halved {
            level.div_ceil(2)
        } else {
            level
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AttackKind {
    /// The attacker alone rolls a check.
    Check,
    /// The target cannot block, so any Strike lands.
    Unopposed,
    /// The attacker rolls Strike against the target's Block.
    Blow,
    /// Both sides roll a Rating, and the loser is hit.
    Gunfight,
    /// This is a gunfight in which the attacker cannot be hit.
    BlindFire,
    /// The target is using a hostage as cover, so a miss may hit the hostage.
    PastHostage,
    /// Both sides roll Wrestle, and nobody is injured.
    Bout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackPlan {
    pub form: AttackKind,
    pub attacker: AttackPool,
    pub defender: Option<AttackPool>,
}

/// A fighter is the attacker or the target of an attack.
#[derive(Clone, Copy)]
pub struct Fighter<'a> {
    pub character: &'a Character,
    pub has_hostage: bool,
}

impl Fighter<'_> {
    fn is_covered(self) -> bool {
        self.has_hostage || self.character.detective.stance.in_cover
    }

    fn in_gunfight(self) -> AttackPool {
        if self.is_covered() {
            AttackPool::full(Skill::CoverAndShoot)
        } else {
            AttackPool {
                skill: Skill::Shoot,
                halved: true,
            }
        }
    }
}

pub fn blind_fire(target: Fighter) -> AttackPlan {
    AttackPlan {
        form: AttackKind::BlindFire,
        attacker: AttackPool {
            skill: Skill::CoverAndShoot,
            halved: true,
        },
        defender: Some(target.in_gunfight()),
    }
}

/// Decides how an attack is rolled. `has_difficulty` says that the user named a difficulty, which
/// turns a Strike into a check.
pub fn plan(
    means: AttackMeans,
    attacker: Fighter,
    target: Fighter,
    has_difficulty: bool,
) -> AttackPlan {
    let alone = |form, skill| AttackPlan {
        form,
        attacker: AttackPool::full(skill),
        defender: None,
    };
    let against = |form, attacker, defender| AttackPlan {
        form,
        attacker,
        defender: Some(defender),
    };
    let helpless = target.character.is_helpless();
    match means {
        AttackMeans::Wrestle => against(
            AttackKind::Bout,
            AttackPool::full(Skill::Wrestle),
            AttackPool::full(Skill::Wrestle),
        ),
        AttackMeans::Car => alone(AttackKind::Check, Skill::Drive),
        _ if target.has_hostage => {
            let skill = if means == AttackMeans::Strike {
                Skill::Strike
            } else {
                Skill::Shoot
            };
            let steady = skill == Skill::Shoot
                && attacker
                    .character
                    .detective
                    .knacks
                    .has(Knack::PressuredSituation);
            against(
                AttackKind::PastHostage,
                AttackPool {
                    skill,
                    halved: !steady,
                },
                target.in_gunfight(),
            )
        }
        AttackMeans::Strike if has_difficulty => alone(AttackKind::Check, Skill::Strike),
        AttackMeans::Strike if helpless => alone(AttackKind::Unopposed, Skill::Strike),
        AttackMeans::Strike => against(
            AttackKind::Blow,
            AttackPool::full(Skill::Strike),
            AttackPool::full(Skill::Block),
        ),
        AttackMeans::Shoot if !helpless && (attacker.is_covered() || target.is_covered()) => {
            against(
                AttackKind::Gunfight,
                attacker.in_gunfight(),
                target.in_gunfight(),
            )
        }
        AttackMeans::Shoot => alone(AttackKind::Check, Skill::Shoot),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn character(in_cover: bool) -> Character {
        let mut character = Character::default();
        character.detective.skills.extend([
            (Skill::Shoot, 5),
            (Skill::CoverAndShoot, 2),
            (Skill::Strike, 3),
        ]);
        character.detective.stance.in_cover = in_cover;
        character
    }

    fn dice(
        means: AttackMeans,
        attacker: &Character,
        target: &Character,
        has_hostage: bool,
    ) -> (AttackKind, u32, Option<u32>) {
        let plan = plan(
            means,
            Fighter {
                character: attacker,
                has_hostage: false,
            },
            Fighter {
                character: target,
                has_hostage,
            },
            false,
        );
        (
            plan.form,
            plan.attacker.level(attacker),
            plan.defender.map(|pool| pool.level(target)),
        )
    }

    #[test]
    fn cover_on_either_side_makes_a_gunfight_and_the_exposed_roll_half() {
        let covered = character(true);
        let exposed = character(false);
        assert_eq!(
            dice(AttackMeans::Shoot, &exposed, &exposed, false),
            (AttackKind::Check, 5, None)
        );
        assert_eq!(
            dice(AttackMeans::Shoot, &covered, &exposed, false),
            (AttackKind::Gunfight, 2, Some(3))
        );
        assert_eq!(
            dice(AttackMeans::Shoot, &exposed, &covered, false),
            (AttackKind::Gunfight, 3, Some(2))
        );
        assert_eq!(
            dice(AttackMeans::Shoot, &covered, &covered, false),
            (AttackKind::Gunfight, 2, Some(2))
        );
    }

    #[test]
    fn a_hostage_is_cover_and_halves_every_attack() {
        let covered = character(true);
        let taker = character(false);
        assert_eq!(
            dice(AttackMeans::Shoot, &covered, &taker, true),
            (AttackKind::PastHostage, 3, Some(2))
        );
        assert_eq!(
            dice(AttackMeans::Strike, &covered, &taker, true),
            (AttackKind::PastHostage, 2, Some(2))
        );
    }

    #[test]
    fn the_unconscious_neither_block_nor_shoot_back() {
        let attacker = character(true);
        let mut target = character(false);
        target.detective.set_knocked_out(true);
        assert_eq!(
            dice(AttackMeans::Strike, &attacker, &target, false).0,
            AttackKind::Unopposed
        );
        assert_eq!(
            dice(AttackMeans::Shoot, &attacker, &target, false).0,
            AttackKind::Check
        );
    }

    #[test]
    fn any_pass_deals_one_and_a_total_success_more() {
        let points = |outcome| {
            AttackMeans::Shoot
                .damage(outcome, 3)
                .map(|damage| damage.points)
        };
        assert_eq!(
            [
                Outcome::MinorFailure,
                Outcome::SuccessAtACost,
                Outcome::TotalSuccess
            ]
            .map(points),
            [None, Some(1), Some(3)]
        );
    }
}
