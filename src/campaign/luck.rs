//! This module counts how each character's dice have fallen. Undo leaves the counters alone,
//! because an undone roll was still rolled.

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::rules::{odds, roll::Roll};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Luck {
    /// This counts how often each face came up, from 1 to 6.
    pub faces: [u64; 6],
    /// This counts checks and Straight Tests. Their results are taken before any Detective Die or
    /// Forcing.
    pub tries: u64,
    pub passes: u64,
    /// This is the sum of the chances of passing each try, in thousandths.
    pub expected: u64,
}

impl Luck {
    pub fn add(&mut self, other: &Self) {
        let more = other
            .faces
            .into_iter()
            .chain([other.tries, other.passes, other.expected]);
        let counters =
            self.faces
                .iter_mut()
                .chain([&mut self.tries, &mut self.passes, &mut self.expected]);
        counters
            .zip(more)
            .for_each(|(counter, more)| *counter = counter.saturating_add(more));
    }
}

impl Campaign {
    /// Adds a roll to the counters of those who rolled. Faces that a player entered from real dice
    /// are not counted.
    pub fn count_luck(&mut self, roll: &Roll) {
        let chance = match roll {
            Roll::Check(throw, difficulty) => Some(odds::of_passing(
                throw.dice(),
                throw.face_needed(*difficulty),
                difficulty.number(),
            )),
            Roll::Straight(test) => Some(odds::of_straight_test(test.value())),
            _ => None,
        };
        let throws = roll
            .throws()
            .iter()
            .filter(|it| !it.entered)
            .map(|it| (it.who, it.faces.clone()));
        let tests = roll
            .tests()
            .iter()
            .filter(|it| !it.entered)
            .map(|it| (it.who, vec![it.face]));
        for (who, faces) in throws
            .chain(tests)
            .filter_map(|(who, faces)| Some((who?, faces)))
        {
            let mut luck = Luck::default();
            faces
                .iter()
                .for_each(|face| luck.faces[face.pips() as usize - 1] += 1);
            // An NPC's chances are not recorded, because they would reveal the NPC's hidden
            // numbers.
            if let Some(chance) = chance.filter(|_| self.get(who).is_ok_and(|it| !it.is_npc())) {
                luck.tries = 1;
                luck.passes = roll.verdict().passes().into();
                luck.expected = (chance * 1000.0).round() as u64;
            }
            self.luck.entry(who).or_default().add(&luck);
        }
    }
}
