//! This module tracks hunger and thirst, and decides when a character dies of deprivation.

use serde::{Deserialize, Serialize};

use super::{
    Sheet,
    clock::{Span, Time},
    money::Money,
};

/// Food or drink counts for a meal time if it was taken at most this long before.
const MEAL_WINDOW: Span = Span::hours(5);

/// This tracks one need. A sheet has one for food and another for drink.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Need {
    /// This counts the meal times missed since the need was last met. Each gives -1 to all rolls.
    pub missed: u32,
    /// This is when the character last had food or drink that can count for the next meal time.
    pub had: Option<Time>,
}

impl Need {
    /// Records a meal or a drink, and returns the number of penalties that it cleared. A portion
    /// that clears penalties also counts for the next meal time only if it is large.
    pub fn satisfy(&mut self, now: Time, large: bool) -> u32 {
        if self.missed == 0 || large {
            self.had = Some(now);
        }
        std::mem::take(&mut self.missed)
    }

    pub fn covers(&self, meal_time: Time) -> bool {
        self.had
            .and_then(|had| meal_time.since(had))
            .is_some_and(|ago| ago <= MEAL_WINDOW)
    }
}

/// Returns the price of a portion. A large portion costs 50% more, rounded up to a cent.
pub fn price_of_portion(price: Money, large: bool) -> Money {
    if large {
        Money(price.0 + (price.0 + 1) / 2)
    } else {
        price
    }
}

impl Sheet {
    /// Returns the sum of the penalties for hunger, thirst and lost sleep.
    pub fn deprivation(&self) -> u32 {
        self.food.missed + self.drink.missed + self.sleep.penalty
    }

    pub fn is_starved(&self) -> bool {
        self.deprivation() >= self.lethal_injuries()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meal_counts_for_five_hours() {
        let now = Time::default();
        let mut need = Need::default();
        need.satisfy(now, false);
        assert!(
            need.covers(now + MEAL_WINDOW) && !need.covers(now + MEAL_WINDOW + Span::minutes(1))
        );
    }

    #[test]
    fn a_meal_that_clears_a_penalty_covers_the_next_meal_time_only_if_it_is_large() {
        for large in [false, true] {
            let mut need = Need {
                missed: 3,
                had: None,
            };
            assert_eq!(need.satisfy(Time::default(), large), 3);
            assert_eq!(
                (need.missed, need.covers(Time::default() + Span::HOUR)),
                (0, large)
            );
        }
    }
}
