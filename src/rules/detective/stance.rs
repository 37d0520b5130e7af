//! This module tracks whether a character is in cover, and who is winning or holding them in a
//! wrestling match.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{ids::CharacterId, rules::character::Character};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stance {
    pub in_cover: bool,
    /// This is the character who has subdued this character, if any.
    pub held_by: Option<CharacterId>,
    /// Each of these opponents won the last round of wrestling, and subdues this character by
    /// winning the next.
    pub losing_to: BTreeSet<CharacterId>,
}

impl Stance {
    /// This id stands in for the holder when a GM rules that someone is subdued, for example by a
    /// rope or handcuffs. No character has this id.
    pub const BONDS: CharacterId = CharacterId(0);

    /// Ends the hold. The holder starts any rematch with one win.
    pub fn release(&mut self) {
        self.losing_to.extend(self.held_by.take());
    }
}

/// Scores a round of wrestling. Returns whether it was the second win in a row, which subdues.
pub fn win_round(winner: &mut Character, loser: &mut Character) -> bool {
    winner.detective.stance.losing_to.remove(&loser.id);
    let stance = &mut loser.detective.stance;
    if stance.losing_to.insert(winner.id) {
        return false;
    }
    *stance = Stance {
        held_by: Some(winner.id),
        ..Stance::default()
    };
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_ends_a_streak_and_the_holder_starts_the_rematch_ahead() {
        let [mut sam, mut thug] = [1, 2].map(|id| Character {
            id: CharacterId(id),
            ..Character::default()
        });
        assert!(!win_round(&mut sam, &mut thug));
        assert!(!win_round(&mut thug, &mut sam));
        assert!(!win_round(&mut sam, &mut thug));
        assert!(win_round(&mut sam, &mut thug));
        assert!(thug.is_helpless());
        thug.detective.stance.release();
        assert!(!thug.is_helpless());
        assert!(win_round(&mut sam, &mut thug));
    }
}
