//! What the bot says, before a front end shows it.

pub mod brief;
pub mod controls;
pub mod dice;
pub mod length;
pub mod markup;
pub mod reply;
