//! This module scores one character's die in a Straight Test or a Versus Test. "Test" is the story
//! game's word for a roll.

use serde::{Deserialize, Serialize};

use super::ability::Ability;
use crate::{
    ids::CharacterId,
    rules::{
        dice::{Dice, Face},
        modifiers::Modifiers,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// This is `None` for a roll that is made without a character.
    pub who: Option<CharacterId>,
    pub ability: Ability,
    pub score: u32,
    pub modifiers: Modifiers,
    pub face: Face,
    /// This is true if the player rolled a real die and typed in the face.
    pub entered: bool,
    /// This is true if an Intimacy Point was paid for this die, which then cannot be Forced again.
    pub forced: bool,
}

impl Test {
    /// Returns the ability score plus the modifiers. Modifiers never change the die.
    pub fn value(&self) -> i32 {
        self.modifiers.total().saturating_add_unsigned(self.score)
    }

    /// Returns whether the die passes a Straight Test. No face succeeds or fails automatically.
    pub fn succeeds(&self) -> bool {
        i64::from(self.face.pips()) <= i64::from(self.value())
    }

    /// Returns the total that is compared in a Versus Test.
    pub fn total(&self) -> i32 {
        self.value().saturating_add_unsigned(self.face.pips())
    }

    /// Returns whether the character loses a Versus Test whatever the dice show, as a dying
    /// character does with Fists or Feet.
    pub fn is_forfeit(&self) -> bool {
        self.ability.is_bodily() && self.modifiers.is_dying()
    }

    pub fn force(&mut self, dice: &mut dyn Dice) {
        self.face = dice.face();
        self.entered = false;
        self.forced = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::modifiers::Cause;

    #[test]
    fn a_straight_test_succeeds_at_or_under_the_modified_ability() {
        let passing = |score, modifier| {
            let modifiers = Modifiers::default().with(Cause::Situation, modifier);
            let test = |face| Test {
                who: None,
                ability: Ability::Nose,
                score,
                modifiers: modifiers.clone(),
                face,
                entered: false,
                forced: false,
            };
            Face::ALL
                .into_iter()
                .filter(|&face| test(face).succeeds())
                .count()
        };
        assert_eq!(
            [passing(4, 0), passing(4, -1), passing(1, -1), passing(5, 1)],
            [4, 3, 0, 6]
        );
    }
}
