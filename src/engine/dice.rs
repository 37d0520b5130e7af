//! Dice that neither the host nor a player can pick. `docs/dice.md` gives the method.

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::{ids::InteractionId, rules::dice::Dice, store::journal::Roll};

pub fn new_seed() -> Vec<u8> {
    rand::random::<[u8; 32]>().to_vec()
}

/// What is published before the first roll.
pub fn commitment(seed: &[u8]) -> String {
    hex::encode(Sha256::digest(seed))
}

pub fn fair_face(seed: &[u8], number: u64, interaction: InteractionId, index: u32, sides: u32) -> u32 {
    let sides = u64::from(sides.max(1));
    // Draws from the uneven remainder at the top would favour the low faces.
    let fair_below = (1 << 32) / sides * sides;
    let draw = |attempt: u32| {
        let mac = Hmac::<Sha256>::new_from_slice(seed).ok()?;
        let digest =
            mac.chain_update(format!("{number}:{interaction}:{index}:{attempt}")).finalize().into_bytes();
        Some(u64::from(u32::from_be_bytes(*digest.first_chunk()?)))
    };
    (0..).map_while(draw).find(|&draw| draw < fair_below).map_or(1, |draw| (draw % sides) as u32 + 1)
}

/// The dice for one interaction. Every roll gets the campaign's next number, and is kept for the journal.
pub struct Cup<'a> {
    seed: &'a [u8],
    last_number: u64,
    interaction: InteractionId,
    set_faces: &'a [u32],
    pub set_faces_used: usize,
    /// A face set at the terminal that the die does not have, with the die's sides.
    pub misfit: Option<(u32, u32)>,
    pub rolls: Vec<Roll>,
    concealed: bool,
    pub rolled_in_secret: bool,
}

impl<'a> Cup<'a> {
    pub fn new(seed: &'a [u8], last_number: u64, interaction: InteractionId, set_faces: &'a [u32]) -> Self {
        Self {
            seed,
            last_number,
            interaction,
            set_faces,
            set_faces_used: 0,
            misfit: None,
            rolls: Vec::new(),
            concealed: false,
            rolled_in_secret: false,
        }
    }
}

impl Dice for Cup<'_> {
    fn conceal(&mut self, on: bool) {
        self.concealed = on;
    }

    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32> {
        let mut faces: Vec<u32> =
            self.set_faces.iter().skip(self.set_faces_used).take(count as usize).copied().collect();
        self.set_faces_used += faces.len();
        for face in faces.iter_mut().filter(|face| **face > sides) {
            self.misfit = Some((std::mem::replace(face, sides), sides));
        }
        let set = faces.len() as u32;
        if self.concealed {
            self.rolled_in_secret = true;
            faces.extend((set..count).map(|_| rand::random_range(1..=sides.max(1))));
            return faces;
        }
        self.last_number += 1;
        faces.extend(
            (set..count).map(|index| fair_face(self.seed, self.last_number, self.interaction, index, sides)),
        );
        self.rolls.push(Roll { number: self.last_number, sides, faces: faces.clone(), set });
        faces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_match_those_worked_out_with_pythons_hmac() {
        let seed: Vec<u8> = (0..32).collect();
        let mut cup = Cup::new(&seed, 0, InteractionId(1950), &[]);
        assert_eq!(cup.roll(6, 6), [2, 2, 3, 4, 2, 1]);
        assert_eq!(cup.roll(2, 100), [47, 30]);
        assert_eq!(cup.rolls.iter().map(|roll| roll.number).collect::<Vec<_>>(), [1, 2]);
    }

    #[test]
    fn the_faces_are_even() {
        let mut counts = [0.0; 6];
        (0..6000).for_each(|number| {
            counts[fair_face(b"seed", number, InteractionId(1), 0, 6) as usize - 1] += 1.0
        });
        let chi_squared: f64 = counts.iter().map(|count| (count - 1000.0) * (count - 1000.0) / 1000.0).sum();
        assert!(chi_squared < 20.5, "{counts:?}");
    }
}
