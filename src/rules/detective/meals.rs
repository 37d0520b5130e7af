//! Food and drink.

use serde::{Deserialize, Serialize};

use super::{
    Sheet,
    clock::{Span, Time},
    money::Money,
};

const WINDOW: Span = Span::hours(5);

/// For food, or for drink.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Need {
    /// Each is -1 to all rolls.
    pub missed: u32,
    /// The last one that can count for a meal time.
    pub had: Option<Time>,
}

impl Need {
    /// One that clears penalties counts for the coming meal time only if it is large. Returns the penalties cleared.
    pub fn satisfy(&mut self, now: Time, large: bool) -> u32 {
        if self.missed == 0 || large {
            self.had = Some(now);
        }
        std::mem::take(&mut self.missed)
    }

    pub fn covers(&self, meal_time: Time) -> bool {
        self.had
            .and_then(|had| meal_time.since(had))
            .is_some_and(|ago| ago <= WINDOW)
    }
}

/// Half as large again costs half as much again.
pub fn price_of_portion(price: Money, large: bool) -> Money {
    if large {
        Money(price.0 + (price.0 + 1) / 2)
    } else {
        price
    }
}

impl Sheet {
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
        assert!(need.covers(now + WINDOW) && !need.covers(now + WINDOW + Span::minutes(1)));
    }

    #[test]
    fn one_that_clears_a_penalty_covers_the_next_meal_time_only_if_it_is_large() {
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
