//! This module tracks a character's car and the fuel that it uses.

use serde::{Deserialize, Serialize};

use super::{money::Money, prices::Item};
use crate::text::{Name, vocabulary::Vocabulary};

pub const MODELS: [Item; 5] = [
    Item::UsedSedan,
    Item::Studebaker,
    Item::Ford,
    Item::Chevrolet,
    Item::Hudson,
];
/// A new character's car may be worth at most this much.
pub const STARTING_WORTH: Money = Money::dollars(1800);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CarSettings {
    pub blocks_per_mile: u32,
    pub tank_gallons: u32,
    pub miles_per_gallon: u32,
}

impl Default for CarSettings {
    fn default() -> Self {
        Self {
            blocks_per_mile: 14,
            tank_gallons: 18,
            miles_per_gallon: 13,
        }
    }
}

/// Fuel is measured in millionths of a gallon, so that many short trips add up accurately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fuel(u64);

impl Fuel {
    const GALLON: u64 = 1_000_000;

    pub fn of_gallons(gallons: u32) -> Self {
        Self(u64::from(gallons) * Self::GALLON)
    }

    pub fn gallons(self) -> f64 {
        self.0 as f64 / Self::GALLON as f64
    }

    pub fn cost(self, a_gallon: Money) -> Money {
        Money((self.gallons() * a_gallon.0 as f64).round() as i64)
    }
}

impl CarSettings {
    pub fn miles(self, blocks: u32) -> f64 {
        f64::from(blocks) / f64::from(self.blocks_per_mile.max(1))
    }

    fn fuel_for(self, miles: f64) -> Fuel {
        Fuel((miles * Fuel::GALLON as f64 / f64::from(self.miles_per_gallon.max(1))) as u64)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Car {
    pub model: Name,
    /// This is the fuel that is missing from a full tank, so a default car is full.
    pub burnt: Fuel,
    pub radio: bool,
}

impl From<Item> for Car {
    fn from(model: Item) -> Self {
        Self {
            model: Name::clipped(model.name()),
            ..Self::default()
        }
    }
}

impl Car {
    pub fn fuel(&self, motoring: CarSettings) -> Fuel {
        Fuel(
            Fuel::of_gallons(motoring.tank_gallons)
                .0
                .saturating_sub(self.burnt.0),
        )
    }

    pub fn tank_space(&self, motoring: CarSettings) -> Fuel {
        self.burnt.min(Fuel::of_gallons(motoring.tank_gallons))
    }

    pub fn range_miles(&self, motoring: CarSettings) -> f64 {
        self.fuel(motoring).gallons() * f64::from(motoring.miles_per_gallon)
    }

    /// Uses the fuel for a trip. If there is too little, this uses none and returns false.
    pub fn drive(&mut self, miles: f64, motoring: CarSettings) -> bool {
        let needed = motoring.fuel_for(miles);
        let enough = needed <= self.fuel(motoring);
        self.burnt.0 += if enough { needed.0 } else { 0 };
        enough
    }

    pub fn fill(&mut self, fuel: Fuel, motoring: CarSettings) {
        self.burnt = Fuel(self.tank_space(motoring).0.saturating_sub(fuel.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tank_goes_234_miles_however_they_are_driven() {
        let motoring = CarSettings::default();
        let mut car = Car::default();
        assert!(!car.clone().drive(234.1, motoring) && car.clone().drive(234.0, motoring));
        assert_eq!(
            (0..4000)
                .take_while(|_| car.drive(motoring.miles(1), motoring))
                .count(),
            234 * 14
        );
        assert_eq!(car.tank_space(motoring).cost(Money(27)), Money(486));
    }
}
