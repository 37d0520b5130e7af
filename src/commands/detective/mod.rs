//! The detective game's commands.

pub mod chase;
pub mod combat;
pub mod injury;
pub mod rest;
pub mod stress;
pub mod turn;
