//! This module defines the archetypes, which are the stock characters of noir, and the ability
//! scores that suit each.

use super::ability::{
    Abilities,
    Ability::{
        *, {self},
    },
    HIGH, LOW, SCORES,
};
use crate::text::vocabulary::vocabulary;

vocabulary! {
    pub enum Archetype {
        Outsider = "Outsider",
        FemmeFatale = "Femme Fatale",
        Authority = "Authority",
        Innocent = "Innocent",
        Player = "Player",
        Patron = "Patron",
        Sinister = "Sinister",
        Kid = "Kid",
        Creep = "Creep",
        Sidekick = "Sidekick",
        Cornerstone = "Cornerstone",
    }
}

impl Archetype {
    /// Returns whether this is the Femme Fatale or the Innocent. Every cast should include at least
    /// one of the two.
    pub fn is_essential(self) -> bool {
        matches!(self, Self::FemmeFatale | Self::Innocent)
    }

    /// Returns the ability that should be High and the ability that should be Low, in that order.
    pub fn leaning(self) -> (Option<Ability>, Option<Ability>) {
        match self {
            Self::Outsider => (None, None),
            Self::FemmeFatale | Self::Player => (Some(Face), None),
            Self::Authority => (Some(Nerves), Some(Face)),
            Self::Innocent => (Some(Heart), Some(Nerves)),
            Self::Patron => (Some(Brains), Some(Fists)),
            Self::Sinister => (Some(Brains), Some(Heart)),
            Self::Kid => (Some(Feet), Some(Nerves)),
            Self::Creep => (None, Some(Spine)),
            Self::Sidekick => (None, Some(Brains)),
            Self::Cornerstone => (Some(Nose), Some(Fists)),
        }
    }

    /// Returns default scores: 4 in the High ability and 2 in the Low ability, with the others
    /// lowered in turn to fit `budget`.
    pub fn abilities(self, budget: u32) -> Abilities {
        let (high, low) = self.leaning();
        let mut abilities = Abilities::default();
        for (ability, score) in [(high, HIGH), (low, LOW)] {
            ability
                .into_iter()
                .for_each(|ability| abilities.set(ability, score));
        }
        let others = [Fists, Feet, Spine, Brains, Nose, Nerves, Face, Heart];
        let others = others
            .into_iter()
            .filter(|&ability| ![high, low].contains(&Some(ability)));
        for ability in others.clone().chain(others) {
            if abilities.total() > budget && abilities.score(ability) > *SCORES.start() {
                abilities.set(ability, abilities.score(ability) - 1);
            }
        }
        abilities
    }

    /// Returns the abilities whose scores do not suit the archetype. Such scores are allowed, and
    /// the player only gets a note about them.
    pub fn against_type(self, abilities: &Abilities) -> Vec<Ability> {
        let (high, low) = self.leaning();
        let high = high.filter(|&ability| abilities.score(ability) < HIGH);
        high.into_iter()
            .chain(low.filter(|&ability| abilities.score(ability) > LOW))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::vocabulary::Vocabulary;

    #[test]
    fn every_archetype_fits_the_budget_and_its_type() {
        for (archetype, budget) in Archetype::ALL.iter().flat_map(|&it| [(it, 24), (it, 16)]) {
            let abilities = archetype.abilities(budget);
            assert!(abilities.total() <= budget, "{archetype}");
            assert_eq!(archetype.against_type(&abilities), [], "{archetype}");
        }
    }
}
