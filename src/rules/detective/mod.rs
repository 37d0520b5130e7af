//! The D6 detective game.

pub mod attack;
pub mod builds;
pub mod car;
pub mod chase;
pub mod check;
pub mod clock;
pub mod combat;
mod doctor;
pub mod extras;
pub mod gamble;
pub mod hostage;
pub mod injury;
pub mod money;
pub mod prices;
mod sheet;
pub mod skill;
pub mod sleep;
pub mod stance;
pub mod stress;
pub mod throw;
pub mod training;

pub use sheet::{Police, Sheet};
