//! The story game's commands.

pub mod intimacy;
pub mod scene;
