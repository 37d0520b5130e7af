//! This module applies injuries and heals them. A character's capacity is the number of injuries
//! that knocks them out, and three times their full capacity kills them.

use serde::{Deserialize, Serialize};

use super::{Sheet, knack::Knack, skill::Skill};
use crate::{rules::character::Character, text::vocabulary::vocabulary};

pub const FEET_PER_INJURY: u32 = 15;

vocabulary! {
    pub enum Harm {
        Other = "other",
        Strike = "strike" | "punch",
        Gun = "gun" | "shoot" | "shot",
        Car = "car",
        Fall = "fall",
    }
}

vocabulary! {
    pub enum LastingWound {
        Gunshot = "Gunshot wound",
        BrokenBone = "Broken bone",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Injuries {
    pub count: u32,
    pub lasting: Vec<LastingWound>,
    /// This is true if a doctor has treated the injuries, so that the next full night heals them
    /// all.
    pub treated: bool,
    /// This is true from an injury that leaves the character unconscious until they wake. Only in
    /// that time does the capacity lost to tobacco count towards being knocked out.
    pub winded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub points: u32,
    pub lasting: Option<LastingWound>,
}

impl Damage {
    pub const HIT: Self = Self::of(1);

    pub const fn of(points: u32) -> Self {
        Self {
            points,
            lasting: None,
        }
    }

    pub fn fall(feet: u32) -> Self {
        Self::of(feet / FEET_PER_INJURY)
    }

    pub fn total_success(harm: Harm, dice: u32) -> Self {
        let lasting = match harm {
            Harm::Gun => Some(LastingWound::Gunshot),
            Harm::Strike | Harm::Car => Some(LastingWound::BrokenBone),
            Harm::Fall | Harm::Other => None,
        };
        Self {
            points: 1 + dice.div_ceil(2),
            lasting,
        }
    }
}

/// This says whether an injury also knocked out or killed the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InjuryResult {
    Hurt,
    KnockedOut,
    Killed,
}

impl Sheet {
    fn full_capacity(&self) -> u32 {
        self.level(Skill::Health)
            + 2
            + 4 * u32::from(self.boss)
            + 2 * u32::from(self.knacks.has(Knack::IronJaw))
    }

    /// Returns the capacity after subtracting the effect of tobacco. It is always at least 1.
    pub fn capacity(&self) -> u32 {
        self.full_capacity()
            .saturating_sub(self.habits.capacity_lost())
            .max(1)
    }

    pub fn lethal_injuries(&self) -> u32 {
        3 * self.full_capacity()
    }

    /// Returns whether the injuries have reached capacity. Smoking alone never knocks anyone out:
    /// the lowered capacity applies only once an injury lands.
    pub fn is_knocked_out(&self) -> bool {
        self.injuries.count
            >= if self.injuries.winded {
                self.capacity()
            } else {
                self.full_capacity()
            }
    }

    /// Clears `winded` if the character is conscious, so that smoking cannot knock them out again
    /// before their next injury.
    pub fn update_winded(&mut self) {
        self.injuries.winded = self.injuries.winded && self.is_knocked_out();
    }

    /// Knocks out or wakes the character, by changing the injury count as little as possible.
    pub fn set_knocked_out(&mut self, out: bool) {
        let count = self.injuries.count;
        let capacity = self.full_capacity();
        self.injuries.winded &= out;
        self.injuries.count = if out {
            count.max(capacity)
        } else {
            count.min(capacity - 1)
        };
    }

    /// Applies a full night's healing, and returns the number of injuries removed. Nothing heals
    /// while a lasting wound is untreated.
    pub fn heal_overnight(&mut self) -> u32 {
        let natural = self.level(Skill::Health).div_ceil(2);
        let injuries = &mut self.injuries;
        if !injuries.lasting.is_empty() {
            return 0;
        }
        let healed = if std::mem::take(&mut injuries.treated) {
            injuries.count
        } else {
            natural.min(injuries.count)
        };
        injuries.count -= healed;
        healed
    }
}

impl Character {
    pub fn injure(&mut self, damage: Damage) -> InjuryResult {
        let was_out = self.is_unconscious();
        let injuries = &mut self.detective.injuries;
        injuries.count = injuries.count.saturating_add(damage.points);
        injuries.lasting.extend(damage.lasting);
        injuries.winded |= damage.points > 0;
        self.detective.update_winded();
        if self.detective.injuries.count >= self.detective.lethal_injuries() {
            self.die();
            InjuryResult::Killed
        } else if self.is_unconscious() && !was_out {
            InjuryResult::KnockedOut
        } else {
            InjuryResult::Hurt
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_health(health: u32) -> Character {
        let mut character = Character::default();
        character.detective.skills.set(Skill::Health, health);
        character
    }

    #[test]
    fn capacity_knocks_out_and_three_times_it_kills() {
        let mut sam = with_health(2);
        let fates = [3, 1, 7, 1].map(|points| sam.injure(Damage::of(points)));
        assert_eq!(
            fates,
            [
                InjuryResult::Hurt,
                InjuryResult::KnockedOut,
                InjuryResult::Hurt,
                InjuryResult::Killed
            ]
        );
        assert!(sam.dead && !sam.is_unconscious());
    }

    #[test]
    fn a_boss_has_four_more_capacity() {
        let mut boss = with_health(6);
        boss.detective.boss = true;
        assert_eq!(boss.detective.capacity(), 12);
    }

    #[test]
    fn a_fall_deals_one_injury_per_fifteen_feet() {
        assert_eq!(
            [14, 15, 44, 45].map(|feet| Damage::fall(feet).points),
            [0, 1, 2, 3]
        );
    }

    #[test]
    fn a_total_success_deals_one_and_half_its_dice() {
        assert_eq!(
            [1, 2, 3, 6].map(|dice| Damage::total_success(Harm::Gun, dice).points),
            [2, 2, 3, 4]
        );
        assert_eq!(
            Damage::total_success(Harm::Car, 1).lasting,
            Some(LastingWound::BrokenBone)
        );
    }

    #[test]
    fn a_night_heals_half_of_health_unless_a_wound_is_untreated() {
        let mut sam = with_health(3);
        sam.injure(Damage::of(3));
        assert_eq!([(); 3].map(|()| sam.detective.heal_overnight()), [2, 1, 0]);
        sam.injure(Damage::total_success(Harm::Gun, 1));
        assert_eq!(sam.detective.heal_overnight(), 0);
    }
}
