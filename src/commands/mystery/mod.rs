//! The mysteries that the bot runs. `docs/mysteries.md` is their manual.

mod accuse;
pub mod arrest;
pub mod board;
mod closing;
pub mod confront;
mod known;
mod legwork;
mod moves;
pub mod opening;
pub mod solution;

pub use self::{closing::follow_up, legwork::conclude};
use super::Command;

pub static COMMANDS: &[Command] = &[
    opening::Generate::COMMAND,
    opening::Quickstart::COMMAND,
    solution::Solution::COMMAND,
    solution::Unseal::COMMAND,
    legwork::Search::COMMAND,
    legwork::Question::COMMAND,
    moves::KnockOff::COMMAND,
    confront::PickEvidence::COMMAND,
    accuse::Accuse::COMMAND,
    accuse::Charge::COMMAND,
    arrest::StandDown::COMMAND,
];
