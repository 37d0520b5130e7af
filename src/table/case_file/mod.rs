//! A case as Markdown. `docs/writing-a-case.md` describes it.

pub mod fields;
mod lines;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use self::{read::read, write::write};
