//! This module holds the price list. A GM can change any price, and add other items.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use super::{money::Money, substance::Substance};
use crate::{
    limit::AtMost,
    text::{
        Name,
        vocabulary::{Vocabulary, vocabulary},
    },
};

/// A GM may add at most this many items to the price list.
pub const MOST_ADDED: usize = 300;

vocabulary! {
    pub enum Item {
        MealAtHome = "meal at home" | "home",
        DinerBreakfast = "diner breakfast" | "breakfast",
        DinerLunch = "diner lunch" | "lunch",
        DinerDinner = "diner dinner" | "dinner",
        SteakDinner = "steak dinner",
        Water = "water",
        Coffee = "coffee",
        SoftDrink = "soft drink" | "soda",
        Beer = "beer",
        Whiskey = "whiskey" | "whisky" | "liquor",
        Cigarettes = "cigarettes",
        FilteredCigarettes = "filtered cigarettes",
        Newspaper = "newspaper",
        Cinema = "cinema" | "movie",
        Hotel = "hotel night" | "hotel",
        Suit = "suit",
        Rent = "rent",
        DoctorLow = "doctor, low impact",
        DoctorMedium = "doctor, medium impact",
        DoctorHigh = "doctor, high impact",
        Gasoline = "gallon of gasoline" | "gasoline" | "gas",
        Ticket = "traffic ticket" | "ticket",
        CarRadio = "car radio" | "radio",
        UsedSedan = "Used pre-war sedan",
        Studebaker = "Studebaker Champion",
        Ford = "Ford Custom",
        Chevrolet = "Chevrolet Bel Air" | "chevy",
        Hudson = "Hudson Pacemaker",
    }
}

pub const MEALS: [Item; 5] = [
    Item::MealAtHome,
    Item::DinerBreakfast,
    Item::DinerLunch,
    Item::DinerDinner,
    Item::SteakDinner,
];
pub const DRINKS: [Item; 5] = [
    Item::Water,
    Item::Coffee,
    Item::SoftDrink,
    Item::Beer,
    Item::Whiskey,
];

impl Item {
    pub fn substance(self) -> Option<Substance> {
        match self {
            Self::Coffee => Some(Substance::Caffeine),
            Self::Beer => Some(Substance::Beer),
            Self::Whiskey => Some(Substance::Whiskey),
            _ => None,
        }
    }

    pub fn list_price(self) -> Money {
        Money(match self {
            Self::MealAtHome => 30,
            Self::DinerBreakfast => 60,
            Self::DinerLunch => 55,
            Self::DinerDinner => 100,
            Self::SteakDinner => 250,
            Self::Water => 0,
            Self::Coffee | Self::SoftDrink => 10,
            Self::Beer | Self::FilteredCigarettes => 25,
            Self::Whiskey => 40,
            Self::Cigarettes => 20,
            Self::Newspaper => 5,
            Self::Cinema => 65,
            Self::Hotel => 590,
            Self::Suit => 4500,
            Self::Rent => 5000,
            Self::DoctorLow => 300,
            Self::DoctorMedium => 3500,
            Self::DoctorHigh => 15_000,
            Self::Gasoline => 27,
            Self::Ticket => 1000,
            Self::CarRadio => 6000,
            Self::UsedSedan => 35_000,
            Self::Studebaker => 141_900,
            Self::Ford => 151_200,
            Self::Chevrolet => 174_100,
            Self::Hudson => 179_500,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prices {
    pub changed: BTreeMap<Item, Money>,
    pub added: AtMost<BTreeMap<Name, Money>, MOST_ADDED>,
}

/// This is anything on the price list, whether it is built in or a GM added it.
#[derive(Clone, Debug, PartialEq)]
pub enum PricedItem {
    Listed(Item),
    Added(Name),
}

impl PricedItem {
    pub fn name(&self) -> &str {
        match self {
            Self::Listed(item) => item.name(),
            Self::Added(name) => name.as_str(),
        }
    }
}

impl fmt::Display for PricedItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Name::clipped(self.name()).fmt(f)
    }
}

impl Prices {
    /// Returns every item once for each name that a user may type for it.
    pub fn wares(&self) -> impl Iterator<Item = (&str, PricedItem)> {
        let listed = Item::candidates().map(|(name, item)| (name, PricedItem::Listed(item)));
        listed.chain(
            self.added
                .keys()
                .map(|name| (name.as_str(), PricedItem::Added(name.clone()))),
        )
    }

    pub fn list(&self) -> impl Iterator<Item = (Name, Money)> {
        Item::ALL
            .iter()
            .map(|&item| (Name::clipped(item.name()), self.of(item)))
            .chain(self.added.0.clone())
    }

    pub fn of_ware(&self, ware: &PricedItem) -> Money {
        match ware {
            PricedItem::Listed(item) => self.of(*item),
            PricedItem::Added(name) => self.added.get(name).copied().unwrap_or_default(),
        }
    }

    pub fn of(&self, item: Item) -> Money {
        self.changed
            .get(&item)
            .copied()
            .unwrap_or(item.list_price())
    }
}
