//! This module holds the views for running a table in either game, such as the campaign, help,
//! posts, recaps and safety tools.

pub mod campaign;
pub mod files;
pub mod help;
pub mod home;
pub mod orders;
pub mod post;
pub mod privacy;
pub mod recap;
pub mod rulebook;
pub mod safety;
pub mod undo;
pub mod waiting;
