//! This module applies sleep and naps, which heal injuries and change the penalty for lost sleep.

use serde::{Deserialize, Serialize};

use super::{
    Sheet,
    clock::{Span, Time},
};

/// A night of at least this length heals injuries. A shorter night may add penalties.
const FULL_NIGHT: Span = Span::hours(6);
/// A night of at least this length removes up to [`MOST_REMOVED`] penalties.
pub const RESTFUL_NIGHT: Span = Span::hours(7);
pub const USUAL_NIGHT: Span = Span::hours(8);
const SHORTFALL_PER_PENALTY: Span = Span::hours(2);
const MOST_REMOVED: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sleep {
    pub penalty: u32,
    /// This is the game time at which the player last logged a night's sleep.
    pub logged: Option<Time>,
    /// This is true if the night before the next breakfast has been logged. If it has not, upkeep
    /// applies a night when breakfast is due.
    pub slept: bool,
}

/// This reports the effects of one night's sleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SleepResult {
    pub full: bool,
    pub penalties_added: u32,
    pub penalties_removed: u32,
    pub healed: u32,
    /// This is true if the character was unconscious before the night and is conscious after it.
    pub woke: bool,
}

impl Sheet {
    pub fn sleep_for(&mut self, length: Span) -> SleepResult {
        let was_out = self.is_knocked_out();
        let mut night = SleepResult {
            full: length >= FULL_NIGHT,
            ..SleepResult::default()
        };
        if night.full {
            night.healed = self.heal_overnight();
        } else if !was_out {
            night.penalties_added = (FULL_NIGHT - length).div_floor(SHORTFALL_PER_PENALTY);
        }
        if length >= RESTFUL_NIGHT {
            night.penalties_removed = self.sleep.penalty.min(MOST_REMOVED);
        }
        self.sleep.penalty = self.sleep.penalty + night.penalties_added - night.penalties_removed;
        if length > Span::NONE {
            self.habits.reset_counts();
            self.knacks.used_today.clear();
        }
        self.update_winded();
        night.woke = was_out && !self.is_knocked_out();
        night
    }

    /// Removes one sleep penalty, and returns whether there was any to remove.
    pub fn nap(&mut self) -> bool {
        let tired = self.sleep.penalty > 0;
        self.sleep.penalty -= u32::from(tired);
        tired
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn penalty_after(before: u32, minutes: u32) -> u32 {
        let mut sheet = Sheet::default();
        sheet.sleep.penalty = before;
        sheet.sleep_for(Span::minutes(minutes));
        sheet.sleep.penalty
    }

    #[test]
    fn each_full_two_hours_short_is_a_penalty_and_they_pile_up() {
        assert_eq!(
            [0, 60, 120, 240, 241, 360].map(|minutes| penalty_after(0, minutes)),
            [3, 2, 2, 1, 0, 0]
        );
        assert_eq!(penalty_after(2, 120), 4);
    }

    #[test]
    fn seven_hours_remove_up_to_six_and_six_hours_none() {
        assert_eq!(
            [360, 419, 420, 720].map(|minutes| penalty_after(8, minutes)),
            [8, 8, 2, 2]
        );
    }

    #[test]
    fn a_nap_removes_one_penalty() {
        let mut sheet = Sheet::default();
        sheet.sleep.penalty = 1;
        assert_eq!([sheet.nap(), sheet.nap()], [true, false]);
    }
}
