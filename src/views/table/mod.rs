//! The words for running a table: the campaign, help, posts, recaps and safety.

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
