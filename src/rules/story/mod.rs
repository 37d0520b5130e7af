//! The story game.

pub mod ability;
pub mod archetype;
pub mod intimacy;
pub mod scene;
mod sheet;
pub mod situation;
pub mod test;

pub use sheet::Sheet;
pub mod plot;
pub mod prompts;
pub mod violence;
pub mod wound;
