//! Cases: making them, running them and working them. `docs/cases.md` is their manual.

pub mod accuse;
pub mod board;
pub mod docket;
pub mod edit;
pub mod evidence;
pub mod files;
pub mod find;
pub mod generate;
pub mod legwork;
pub mod reveal;
pub mod screen;

use crate::handler::Command;

pub static COMMANDS: &[Command] = &[
    generate::Quickstart::COMMAND,
    generate::Generate::COMMAND,
    files::Library::COMMAND,
    files::Import::COMMAND,
    files::Preview::COMMAND,
    files::Namesakes::COMMAND,
    files::Discard::COMMAND,
    files::Template::COMMAND,
    docket::Start::COMMAND,
    docket::Open::COMMAND,
    edit::EditClue::COMMAND,
    edit::EditPlace::COMMAND,
    edit::EditPerson::COMMAND,
    edit::EditCase::COMMAND,
    edit::Suspect::COMMAND,
    reveal::Reveal::COMMAND,
    reveal::ReadOwn::COMMAND,
    reveal::Share::COMMAND,
    reveal::ShareFinds::COMMAND,
    screen::File::COMMAND,
    screen::Solution::COMMAND,
    screen::Unseal::COMMAND,
    screen::Tell::COMMAND,
    files::Export::COMMAND,
    board::Board::COMMAND,
    board::Jot::COMMAND,
    legwork::Hint::COMMAND,
    docket::List::COMMAND,
    docket::Request::COMMAND,
    docket::Close::COMMAND,
    docket::Handover::COMMAND,
    legwork::Search::COMMAND,
    legwork::Question::COMMAND,
    legwork::PickTopic::COMMAND,
    legwork::KnockOff::COMMAND,
    evidence::Evidence::COMMAND,
    evidence::PickEvidence::COMMAND,
    accuse::Accuse::COMMAND,
    accuse::Charge::COMMAND,
    accuse::StandDown::COMMAND,
];
