//! This module holds the commands for running a table in either game, such as campaign settings,
//! help, undo, recaps, safety tools, privacy and files.

pub mod campaign;
pub mod chronicle;
pub mod files;
pub mod form;
pub mod help;
pub mod home;
pub mod orders;
pub mod other_campaigns;
pub mod pick;

pub mod privacy;
pub mod recap;
pub mod rulebook;
pub mod safety;
pub mod settings;
pub mod undo;
pub mod waiting;
