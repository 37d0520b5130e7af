//! This module holds the rules of the D6 detective game, which `docs/reference/detective-rules.md` describes.

pub mod attack;
pub mod builds;
pub mod car;
pub mod career;
pub mod chase;
pub mod check;
pub mod clock;
pub mod combat;
mod doctor;
pub mod extras;
pub mod gamble;
pub mod gear;
pub mod habit;
pub mod hostage;
pub mod injury;
pub mod knack;
pub mod meals;
pub mod money;
pub mod penalty;
pub mod point_of_view;
pub mod prices;
mod sheet;
pub mod skill;
pub mod sleep;
pub mod stance;
pub mod stress;
pub mod substance;
pub mod throw;
pub mod training;
pub mod upkeep;

pub use sheet::{PoliceAttitude, Sheet};
