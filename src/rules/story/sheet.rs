//! This module defines a character's sheet in the story game.

use serde::{Deserialize, Serialize};

use super::{
    ability::{Abilities, Ability},
    archetype::Archetype,
    intimacy::Intimacy,
    wound::Wounds,
};
use crate::{
    limit::Few,
    text::{Name, names::fold},
};

pub const MOST_TRAITS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub abilities: Abilities,
    pub archetype: Option<Archetype>,
    pub traits: Few<Name, MOST_TRAITS>,
    pub intimacy: Intimacy,
    pub plot_points: u32,
    pub wounds: Wounds,
}

impl Sheet {
    pub fn starting() -> Self {
        let mut sheet = Self {
            plot_points: 1,
            ..Self::default()
        };
        sheet.intimacy.own = Intimacy::starting(sheet.heart());
        sheet
    }

    pub fn heart(&self) -> u32 {
        self.abilities.score(Ability::Heart)
    }

    /// Sets the abilities. Until any Intimacy Point has moved, the character is still being made,
    /// so the starting points are recalculated from Heart. After that, lowering Heart discards the
    /// points that do not fit.
    pub fn set_abilities(&mut self, abilities: Abilities) {
        self.abilities = abilities;
        if !self.intimacy.moved {
            self.intimacy.own = Intimacy::starting(self.heart());
        }
        self.intimacy.shrink_to(self.heart());
    }

    fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|it| fold(it.as_str()) == name)
    }

    /// Returns whether the character can raise the Violence Level without a Nerves Test.
    pub fn is_ruthless(&self) -> bool {
        self.has_trait("ruthless")
    }

    /// Returns whether the character stays silent, rather than lying, when a torturer loses.
    pub fn stays_silent(&self) -> bool {
        self.has_trait("gutsy") || self.has_trait("stubborn")
    }
}
