//! A generated mystery in play.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casefile {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Investigation {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legwork {}
