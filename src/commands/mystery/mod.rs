//! The mysteries that the bot runs. `docs/mysteries.md` is their manual.

pub mod accuse;
pub mod confront;
pub mod known;
pub mod legwork;
pub mod opening;
mod solution;

use crate::table::Command;

pub static COMMANDS: &[Command] = &[
    opening::Generate::COMMAND,
    opening::Quickstart::COMMAND,
    solution::Solution::COMMAND,
    solution::Unseal::COMMAND,
    legwork::Search::COMMAND,
    legwork::Question::COMMAND,
    legwork::KnockOff::COMMAND,
    confront::PickEvidence::COMMAND,
    accuse::Accuse::COMMAND,
    accuse::Charge::COMMAND,
    accuse::StandDown::COMMAND,
];
