//! The detective game's commands.

pub mod attack;
pub mod chase;
pub mod combat;
pub mod doctor;
pub mod gamble;
pub mod hostage;
pub mod injury;
pub mod rest;
pub mod stance;
pub mod stress;
pub mod tracker;
pub mod turn;
