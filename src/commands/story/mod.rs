//! This module holds the story game's commands, and the scene, session and oracle commands that
//! both games use.

pub mod cast;
pub mod consent;
pub mod intimacy;
pub mod map;
pub mod oracle;
pub mod pacing;
pub mod plot;
pub mod scene;
pub mod session;
pub mod setup;
pub mod versus;
pub mod violence;
pub mod wound;
