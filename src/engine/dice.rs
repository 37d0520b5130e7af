//! This module supplies the dice that commands roll. Open rolls come from the campaign's seed, so
//! that players can verify them later. Secret rolls use ordinary random numbers.

use crate::{
    campaign::archive::NumberedRoll, fairness::face as fair_face, ids::InteractionId,
    rules::dice::Dice,
};

/// These are the dice for one interaction. Every open roll gets the campaign's next roll number,
/// and is kept for the journal.
pub struct FairDice<'a> {
    seed: &'a [u8],
    last_number: u64,
    interaction: InteractionId,
    set_faces: &'a [u32],
    pub set_faces_used: usize,
    /// If a face set at the terminal was too high for its die, this holds that face and the die's
    /// number of sides.
    pub invalid_face: Option<(u32, u32)>,
    pub rolls: Vec<NumberedRoll>,
    concealed: bool,
    pub rolled_in_secret: bool,
}

impl<'a> FairDice<'a> {
    pub fn new(
        seed: &'a [u8],
        last_number: u64,
        interaction: InteractionId,
        set_faces: &'a [u32],
    ) -> Self {
        Self {
            seed,
            last_number,
            interaction,
            set_faces,
            set_faces_used: 0,
            invalid_face: None,
            rolls: Vec::new(),
            concealed: false,
            rolled_in_secret: false,
        }
    }
}

impl Dice for FairDice<'_> {
    fn set_secret(&mut self, on: bool) {
        self.concealed = on;
    }

    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32> {
        let mut faces: Vec<u32> = self
            .set_faces
            .iter()
            .skip(self.set_faces_used)
            .take(count as usize)
            .copied()
            .collect();
        self.set_faces_used += faces.len();
        for face in faces.iter_mut().filter(|face| **face > sides) {
            self.invalid_face = Some((std::mem::replace(face, sides), sides));
        }
        let set = faces.len() as u32;
        if self.concealed {
            self.rolled_in_secret = true;
            faces.extend((set..count).map(|_| rand::random_range(1..=sides.max(1))));
            return faces;
        }
        self.last_number += 1;
        faces.extend(
            (set..count).map(|index| {
                fair_face(self.seed, self.last_number, self.interaction, index, sides)
            }),
        );
        self.rolls.push(NumberedRoll {
            number: self.last_number,
            sides,
            faces: faces.clone(),
            set,
        });
        faces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_roll_takes_the_next_number_and_its_faces_from_the_seed() {
        let seed: Vec<u8> = (0..32).collect();
        let mut dice = FairDice::new(&seed, 0, InteractionId(1950), &[]);
        assert_eq!(dice.roll(6, 6), [2, 2, 3, 4, 2, 1]);
        assert_eq!(dice.roll(2, 100), [47, 30]);
        assert_eq!(
            dice.rolls
                .iter()
                .map(|roll| roll.number)
                .collect::<Vec<_>>(),
            [1, 2]
        );
    }

    #[test]
    fn the_faces_are_equally_likely() {
        let mut counts = [0.0; 6];
        (0..6000).for_each(|number| {
            counts[fair_face(b"seed", number, InteractionId(1), 0, 6) as usize - 1] += 1.0
        });
        let chi_squared: f64 = counts
            .iter()
            .map(|count| (count - 1000.0) * (count - 1000.0) / 1000.0)
            .sum();
        assert!(chi_squared < 20.5, "{counts:?}");
    }
}
