//! The D6 detective game.

pub mod builds;
pub mod car;
pub mod chase;
pub mod check;
pub mod clock;
pub mod combat;
pub mod injury;
pub mod money;
mod sheet;
pub mod skill;
pub mod sleep;
pub mod stress;
pub mod throw;
pub mod training;

pub use sheet::{Police, Sheet};
