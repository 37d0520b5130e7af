//! This module holds the rules of the story game, which `docs/reference/story-rules.md` describes.

pub mod ability;
pub mod archetype;
pub mod intimacy;
pub mod oracle;
pub mod plot;
pub mod prompts;
pub mod scene;
mod sheet;
pub mod situation;
pub mod test;
pub mod violence;
pub mod wound;

pub use sheet::{MOST_TRAITS, Sheet};
