//! This module scores a throw, which is one character's dice for a check or a Rating. A check
//! counts the dice that reach a Level, and a Rating adds the dice up.

use serde::{Deserialize, Serialize};

use super::{
    check::{Difficulty, Outcome},
    knack::Knack,
    skill::Skill,
};
use crate::{
    ids::CharacterId,
    rules::{
        dice::{Dice, Face, MOST_DICE},
        modifiers::Modifiers,
    },
    text::vocabulary::vocabulary,
};

/// A Total Success earns a Detective Die only on at least this many dice.
const DICE_TO_EARN: u32 = 3;

vocabulary! {
    /// This setting says whether modifiers change the values of the dice or the number of dice.
    pub enum PenaltyMode {
        Faces = "faces",
        Dice = "dice",
    }
}

/// A throw can be improved once, by either a Detective Die or Force the Issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Help {
    /// This holds the original face of the die that became a 6.
    DetectiveDie(Face),
    Forced,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Throw {
    /// This is `None` for a roll that is made without a character.
    pub who: Option<CharacterId>,
    pub skill: Option<Skill>,
    pub faces: Vec<Face>,
    pub modifiers: Modifiers,
    pub penalties: PenaltyMode,
    /// This is true if the player rolled real dice and typed in the faces.
    pub entered: bool,
    pub help: Option<Help>,
    /// This is the knack that the player chose to use on this roll, if any.
    pub knack: Option<Knack>,
}

impl Throw {
    /// Returns the most dice that may be rolled at this skill level.
    pub fn pool(&self, level: u32) -> u32 {
        match self.penalties {
            PenaltyMode::Faces => level,
            PenaltyMode::Dice => level
                .saturating_add_signed(self.modifiers.total())
                .clamp(1, MOST_DICE),
        }
    }

    /// Returns the modifier to the faces or the total, which is 0 if modifiers change the number of
    /// dice instead.
    pub fn shift(&self) -> i32 {
        match self.penalties {
            PenaltyMode::Faces => self.modifiers.total(),
            PenaltyMode::Dice => 0,
        }
    }

    pub fn dice(&self) -> u32 {
        self.faces.len() as u32
    }

    pub fn face_needed(&self, difficulty: Difficulty) -> u32 {
        difficulty.face_needed(self.shift())
    }

    /// Returns whether the throw fails whatever the dice show, because the skill is bodily and the
    /// character has a Mortal Wound.
    pub fn is_forfeit(&self) -> bool {
        self.skill.is_some_and(Skill::is_bodily) && self.modifiers.is_dying()
    }

    pub fn successes(&self, difficulty: Difficulty) -> u32 {
        if self.is_forfeit() {
            return 0;
        }
        self.faces
            .iter()
            .filter(|face| face.pips() >= self.face_needed(difficulty))
            .count() as u32
    }

    pub fn outcome(&self, difficulty: Difficulty) -> Outcome {
        Outcome::of(self.dice(), self.successes(difficulty), difficulty.number())
    }

    pub fn rating(&self) -> u32 {
        if self.is_forfeit() {
            return 0;
        }
        self.faces
            .iter()
            .map(|face| face.pips())
            .sum::<u32>()
            .saturating_add_signed(self.shift())
    }

    pub fn earns_detective_die(&self, difficulty: Difficulty) -> bool {
        let spent_one = matches!(self.help, Some(Help::DetectiveDie(_)));
        !spent_one
            && self.dice() >= DICE_TO_EARN
            && self.outcome(difficulty) == Outcome::TotalSuccess
    }

    /// Turns the lowest die into a 6, unless the roll has had help already.
    pub fn spend_detective_die(&mut self) {
        if let (None, Some(lowest)) = (self.help, self.faces.iter_mut().min()) {
            self.help = Some(Help::DetectiveDie(std::mem::replace(lowest, Face::SIX)));
        }
    }

    /// Uses a knack, if it is one that can be chosen for this roll.
    pub fn use_knack(&mut self, knack: Knack, difficulty: Option<Difficulty>) {
        if self.knack.is_some() || self.skill != Some(knack.skill()) {
            return;
        }
        match (knack, difficulty) {
            (Knack::ColdRead, Some(difficulty)) if difficulty.level() <= 3 => {
                let needed = self.face_needed(difficulty);
                let nearest = self
                    .faces
                    .iter_mut()
                    .filter(|face| face.pips() < needed)
                    .max();
                nearest
                    .into_iter()
                    .for_each(|face| *face = Face::new(face.pips() + 2).unwrap_or(Face::SIX));
            }
            (Knack::AceUpTheSleeve | Knack::Hunch, _) => self
                .faces
                .iter_mut()
                .min()
                .into_iter()
                .for_each(|face| *face = Face::SIX),
            (Knack::AnythingToHand, _) => {}
            _ => return,
        }
        self.knack = Some(knack);
    }

    /// Rolls all the dice again for Force the Issue, which discards any knack used on the old dice.
    pub fn force(&mut self, dice: &mut dyn Dice) {
        self.knack = None;
        self.faces = dice.faces(self.dice());
        self.entered = false;
        self.help = Some(Help::Forced);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{dice::faces, modifiers::Cause, seeded};

    fn throw(pips: &[u32], modifier: i32) -> Throw {
        Throw {
            faces: faces(pips),
            modifiers: Modifiers::default().with(Cause::Situation, modifier),
            ..Throw::default()
        }
    }

    #[test]
    fn a_penalty_comes_off_a_rating_once_and_stops_at_nothing() {
        assert_eq!(
            [0, -2, -20, 2].map(|modifier| throw(&[6, 2, 1], modifier).rating()),
            [9, 7, 0, 11]
        );
    }

    #[test]
    fn penalties_as_dice_leave_the_faces_alone_and_at_least_one_die() {
        let as_dice = |modifier| Throw {
            penalties: PenaltyMode::Dice,
            ..throw(&[4], modifier)
        };
        assert_eq!(
            [-1, -5, 1].map(|modifier| as_dice(modifier).pool(3)),
            [2, 1, 4]
        );
        assert_eq!(
            as_dice(-1).outcome(Difficulty::default()),
            Outcome::TotalSuccess
        );
        assert_eq!(as_dice(-1).rating(), 4);
    }

    #[test]
    fn three_dice_earn_a_detective_die_unless_one_was_spent() {
        let l4 = Difficulty::default();
        assert!(throw(&[4, 5, 6], 0).earns_detective_die(l4));
        assert!(!throw(&[5, 6], 0).earns_detective_die(l4));
        let mut helped = throw(&[4, 1, 5], 0);
        helped.spend_detective_die();
        assert_eq!(
            (helped.outcome(l4), helped.earns_detective_die(l4)),
            (Outcome::TotalSuccess, false)
        );
        assert_eq!(helped.faces, faces(&[4, 6, 5]));
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_detective_die_never_hurts_and_a_penalty_never_helps(
            pips in prop::collection::vec(1..=6_u32, 1..9), level in 2..=6_u32, number in 1..6_u32, modifier in -6..4_i32,
        ) {
            let difficulty = Difficulty::nearest(level, number);
            let plain = throw(&pips, modifier);
            let mut helped = plain.clone();
            helped.spend_detective_die();
            prop_assert!(helped.outcome(difficulty) >= plain.outcome(difficulty));
            prop_assert!(helped.rating() >= plain.rating());
            prop_assert!(throw(&pips, modifier - 1).outcome(difficulty) <= plain.outcome(difficulty));
            prop_assert_eq!(plain.outcome(difficulty).passes(), plain.successes(difficulty) >= number);
        }
    }
}
