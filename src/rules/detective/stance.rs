//! Cover, and who has whom in a hold.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{ids::CharacterId, rules::character::Character};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stance {
    pub in_cover: bool,
    /// Who has subdued them.
    pub held_by: Option<CharacterId>,
    /// Those who have one win in a row against them.
    pub losing_to: BTreeSet<CharacterId>,
}

impl Stance {
    /// The holder of someone whom a GM has ruled subdued: a rope, or handcuffs. No character has this id.
    pub const BONDS: CharacterId = CharacterId(0);

    /// The holder starts any rematch with one win.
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
