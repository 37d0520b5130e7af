//! Cases that the bot makes up and runs. `docs/mysteries.md` says how they are built and why they are fair.
//!
//! A [`Mystery`] does not change in play, and shows nothing but its opening. An [`Inquiry`] is how far the players have
//! got in it, and is the only way to the rest.

mod board;
mod build;
mod case;
mod chance;
mod effort;
mod fairness;
mod inquiry;
mod kind;
mod prose;
#[cfg(test)]
pub mod reader;
mod slots;
mod solver;
#[cfg(test)]
mod tests;
mod truth;
mod windfall;

pub use board::{Board, Evidence, Lead, Standing};
pub use build::{fresh_seed, generate};
pub use case::{ClueId, Location, Mystery, Numbers, Person, PersonId, PlaceId};
pub use effort::{Approach, Check, Effort};
use fairness::{Unfair, fairness};
pub use inquiry::{Finding, Guilt, Inquiry, Refused, Response};
pub use kind::{Reaction, Size};
pub use truth::{Link, Truth};

use super::detective::case::Crime;
