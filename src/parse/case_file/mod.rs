//! A case as Markdown. `docs/writing-a-case.md` describes it.
//!
//! Reading goes through `marks`, `lines` and `read` in turn. Each of them takes text for the GM's unless it knows
//! better.

pub mod fields;
pub mod index;
mod lines;
mod marks;
mod outline;
mod read;
mod secrecy;
pub mod size;
#[cfg(test)]
mod tests;
mod wording;
mod write;

pub use self::{
    read::{Reading, read},
    write::write,
};
