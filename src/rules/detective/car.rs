//! Cars.

use serde::{Deserialize, Serialize};

use crate::text::{
    Name,
    vocabulary::{Vocabulary, vocabulary},
};

vocabulary! {
    /// The cars that a new character can afford.
    pub enum Model {
        UsedSedan = "Used pre-war sedan",
        Studebaker = "Studebaker Champion",
        Ford = "Ford Custom",
        Chevrolet = "Chevrolet Bel Air" | "chevy",
        Hudson = "Hudson Pacemaker",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Car {
    pub model: Name,
}

impl From<Model> for Car {
    fn from(model: Model) -> Self {
        Self { model: Name::clipped(model.name()) }
    }
}
