//! This module holds the commands for writing, running and investigating cases. Their manual is
//! `docs/playing-a-case.md` and `docs/running-a-case.md`.

pub mod accuse;
pub mod board;
pub mod case_list;
pub mod edit;
pub mod evidence;
pub mod files;
pub mod find;
pub mod generate;
pub mod gm_file;
mod grid;
pub mod legwork;
pub mod library;
pub mod reveal;
pub mod ruling;

use crate::handler::Command;

pub static COMMANDS: &[Command] = &[
    generate::Quickstart::COMMAND,
    generate::Generate::COMMAND,
    library::Library::COMMAND,
    files::Import::COMMAND,
    files::Correct::COMMAND,
    files::Preview::COMMAND,
    files::Namesakes::COMMAND,
    files::Discard::COMMAND,
    library::Template::COMMAND,
    case_list::Start::COMMAND,
    case_list::Open::COMMAND,
    edit::EditClue::COMMAND,
    edit::EditPlace::COMMAND,
    edit::EditPerson::COMMAND,
    edit::EditCase::COMMAND,
    edit::Suspect::COMMAND,
    reveal::Reveal::COMMAND,
    reveal::ReadOwn::COMMAND,
    reveal::Share::COMMAND,
    reveal::ShareFinds::COMMAND,
    gm_file::File::COMMAND,
    gm_file::Solution::COMMAND,
    gm_file::Unseal::COMMAND,
    gm_file::Tell::COMMAND,
    files::Export::COMMAND,
    board::Board::COMMAND,
    board::AddNote::COMMAND,
    legwork::Hint::COMMAND,
    case_list::List::COMMAND,
    case_list::Request::COMMAND,
    case_list::Close::COMMAND,
    case_list::Handover::COMMAND,
    legwork::Search::COMMAND,
    legwork::Question::COMMAND,
    legwork::PickTopic::COMMAND,
    legwork::WaitForDay::COMMAND,
    evidence::Evidence::COMMAND,
    evidence::PickEvidence::COMMAND,
    accuse::Accuse::COMMAND,
    accuse::Charge::COMMAND,
    accuse::PickPerson::COMMAND,
    accuse::Choose::COMMAND,
    grid::Mark::COMMAND,
    accuse::StandDown::COMMAND,
    ruling::AskTheGm::COMMAND,
    ruling::Withdraw::COMMAND,
    ruling::Show::COMMAND,
    ruling::Decide::COMMAND,
    ruling::AddIt::COMMAND,
    ruling::Overrule::COMMAND,
];
