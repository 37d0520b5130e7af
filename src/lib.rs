//! This crate is a Discord bot that rolls the dice and keeps the records for two noir tabletop
//! games.
//!
//! The library exists only to be run as the program: [`main`] is its only public item, apart from
//! the fuzz targets in a fuzzing build. `docs/development/architecture.md` describes the layers.

mod budget;
mod campaign;
mod card;
mod cli;
mod commands;
mod config;
mod discord;
mod engine;
mod exchange;
mod fairness;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(all(test, not(fuzzing)))]
mod fuzzing;
mod handler;
mod ids;
mod parse;
mod picture;

#[cfg(test)]
mod layers;
mod limit;
mod logging;
#[cfg(test)]
mod manual;
mod metrics;
mod referee;
mod rules;
mod store;
mod terminal;
mod text;
mod views;

pub use cli::main;
