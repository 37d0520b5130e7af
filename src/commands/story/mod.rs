//! The story game's commands.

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
