//! This module reads and writes a case as a Markdown file. `docs/writing-a-case.md` describes the
//! format.
//!
//! A file passes through `preprocess`, `lines` and `read` in turn. When any of them is unsure about
//! a passage, it keeps the passage as a secret for the GM.

pub mod fields;
pub mod index;
mod lines;
mod outline;
mod preprocess;
mod read;
mod secrecy;
pub mod size;
#[cfg(test)]
mod tests;
mod wording;
mod write;

pub use self::{
    read::{ParsedCase, read},
    write::write,
};
