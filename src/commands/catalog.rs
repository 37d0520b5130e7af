//! This module lists every command in the catalog, which registration, dispatch and `/help` all
//! read. The case commands have their own list in `case/mod.rs`.

use std::sync::LazyLock;

use super::{
    character::{self, adjust, condition, extras, notes, npc, roster, sheet},
    detective::{
        attack, car, career, chase, combat, dispatch, doctor, gamble, gear, gm_combat, hostage,
        injury, knack, meals, money, point_of_view, rest, shop, stance, stress, substance, target,
        time, turn,
    },
    post,
    roll::{self, call, dice_proof, macros, odds, pending, picker, secret},
    story::{
        cast, consent, intimacy, map, oracle, pacing, plot, scene, session, setup, versus,
        violence, wound,
    },
    table::{
        campaign, chronicle, files, form, help, home, orders, other_campaigns, pick, privacy,
        recap, rulebook, safety, settings, undo, waiting,
    },
};
use crate::handler::{Catalog, Command};

/// The commands are listed in the order in which the manual shows them.
static COMMANDS: &[Command] = &[
    home::Noir::COMMAND,
    home::PlayerHome::COMMAND,
    home::GmHome::COMMAND,
    pick::Pick::COMMAND,
    picker::RollPicker::COMMAND,
    roll::SetLevel::COMMAND,
    roll::Quick::COMMAND,
    roll::RollDice::COMMAND,
    call::CallRoll::COMMAND,
    call::RollOwed::COMMAND,
    call::CallOff::COMMAND,
    odds::Odds::COMMAND,
    macros::Save::COMMAND,
    macros::List::COMMAND,
    macros::Delete::COMMAND,
    post::Say::COMMAND,
    post::ReadWhisper::COMMAND,
    post::edit::Edit::COMMAND,
    post::edit::Delete::COMMAND,
    post::edit::Author::COMMAND,
    post::edit::Rewrite::COMMAND,
    post::message::Add::COMMAND,
    post::message::Written::COMMAND,
    post::message::Deleted::COMMAND,
    sheet::SheetOf::COMMAND,
    oracle::Oracle::COMMAND,
    notes::Notes::COMMAND,
    safety::Pause::COMMAND,
    safety::Resume::COMMAND,
    safety::Lines::COMMAND,
    safety::Show::COMMAND,
    safety::Write::COMMAND,
    safety::AskFirst::COMMAND,
    undo::Undo::COMMAND,
    undo::Confirm::COMMAND,
    undo::Redo::COMMAND,
    recap::Recap::COMMAND,
    waiting::Waiting::COMMAND,
    waiting::MarkRead::COMMAND,
    orders::Orders::COMMAND,
    dice_proof::Stats::COMMAND,
    dice_proof::Show::COMMAND,
    dice_proof::Reveal::COMMAND,
    rulebook::Rules::COMMAND,
    secret::Reveal::COMMAND,
    secret::View::COMMAND,
    form::Open::COMMAND,
    help::Help::COMMAND,
    privacy::Show::COMMAND,
    privacy::Export::COMMAND,
    privacy::Delete::COMMAND,
    privacy::Confirm::COMMAND,
    sheet::Sheet::COMMAND,
    character::Create::COMMAND,
    character::Edit::COMMAND,
    character::Train::COMMAND,
    roster::Switch::COMMAND,
    roster::List::COMMAND,
    roster::Retire::COMMAND,
    roster::Assign::COMMAND,
    condition::Condition::COMMAND,
    files::ExportCharacter::COMMAND,
    files::ImportCharacter::COMMAND,
    npc::Create::COMMAND,
    extras::Generate::COMMAND,
    extras::AddExtra::COMMAND,
    npc::Edit::COMMAND,
    point_of_view::View::COMMAND,
    npc::List::COMMAND,
    npc::Remove::COMMAND,
    npc::Return::COMMAND,
    adjust::Adjust::COMMAND,
    campaign::Start::COMMAND,
    campaign::Show::COMMAND,
    settings::Set::COMMAND,
    settings::Choose::COMMAND,
    campaign::Channel::COMMAND,
    campaign::Gm::COMMAND,
    campaign::Player::COMMAND,
    campaign::Consent::COMMAND,
    other_campaigns::Use::COMMAND,
    chronicle::Chronicle::COMMAND,
    files::ExportCampaign::COMMAND,
    files::ImportCampaign::COMMAND,
    files::ConfirmImport::COMMAND,
    other_campaigns::Delete::COMMAND,
    other_campaigns::Confirm::COMMAND,
    scene::Start::COMMAND,
    scene::Join::COMMAND,
    scene::Leave::COMMAND,
    scene::Show::COMMAND,
    scene::End::COMMAND,
    oracle::Complicate::COMMAND,
    oracle::Frame::COMMAND,
    session::Start::COMMAND,
    session::End::COMMAND,
    pending::Decide::COMMAND,
    chase::Chase::COMMAND,
    chase::Flee::COMMAND,
    chase::NextRound::COMMAND,
    combat::Start::COMMAND,
    combat::PickFighters::COMMAND,
    combat::Join::COMMAND,
    combat::Leave::COMMAND,
    combat::Next::COMMAND,
    combat::Show::COMMAND,
    turn::Move::COMMAND,
    turn::Task::COMMAND,
    combat::End::COMMAND,
    gm_combat::More::COMMAND,
    gm_combat::PlayNpcs::COMMAND,
    target::PickTarget::COMMAND,
    attack::Attack::COMMAND,
    stance::Cover::COMMAND,
    stance::Release::COMMAND,
    stance::Lift::COMMAND,
    gamble::Gamble::COMMAND,
    gamble::Deal::COMMAND,
    gamble::Decline::COMMAND,
    hostage::Bystander::COMMAND,
    hostage::Group::COMMAND,
    hostage::Plead::COMMAND,
    hostage::End::COMMAND,
    injury::Injure::COMMAND,
    doctor::Doctor::COMMAND,
    rest::Sleep::COMMAND,
    rest::Nap::COMMAND,
    stress::Stress::COMMAND,
    stress::Relax::COMMAND,
    meals::Eat::COMMAND,
    meals::Drink::COMMAND,
    substance::Use::COMMAND,
    substance::KickHabit::COMMAND,
    time::Show::COMMAND,
    time::Advance::COMMAND,
    time::Set::COMMAND,
    money::Show::COMMAND,
    money::Spend::COMMAND,
    money::Earn::COMMAND,
    money::Give::COMMAND,
    shop::List::COMMAND,
    shop::Buy::COMMAND,
    gear::Show::COMMAND,
    gear::CheckOut::COMMAND,
    gear::Return::COMMAND,
    gear::Add::COMMAND,
    gear::Discard::COMMAND,
    car::Show::COMMAND,
    car::Trip::COMMAND,
    car::Refuel::COMMAND,
    car::Ticket::COMMAND,
    dispatch::Dispatch::COMMAND,
    dispatch::Address::COMMAND,
    career::Show::COMMAND,
    career::Promote::COMMAND,
    career::Demote::COMMAND,
    knack::List::COMMAND,
    knack::Learn::COMMAND,
    knack::Use::COMMAND,
    knack::Add::COMMAND,
    setup::Setup::COMMAND,
    cast::Cast::COMMAND,
    cast::Claim::COMMAND,
    cast::AskToJoin::COMMAND,
    setup::MakeAStory::COMMAND,
    pacing::NextAct::COMMAND,
    pacing::Epilogue::COMMAND,
    pacing::NewStory::COMMAND,
    setup::Show::COMMAND,
    versus::Versus::COMMAND,
    versus::Dispute::COMMAND,
    consent::Respond::COMMAND,
    intimacy::GiveIp::COMMAND,
    intimacy::TakeIp::COMMAND,
    plot::Award::COMMAND,
    plot::Narrate::COMMAND,
    plot::Flashback::COMMAND,
    plot::Return::COMMAND,
    violence::Violence::COMMAND,
    violence::Fight::COMMAND,
    violence::Fire::COMMAND,
    violence::Torture::COMMAND,
    wound::Wound::COMMAND,
    wound::LastGasp::COMMAND,
    map::Relate::COMMAND,
    map::SuggestTies::COMMAND,
    map::Map::COMMAND,
];

/// A family is a command that only holds subcommands. Discord requires a description for each.
static FAMILIES: &[(&str, &str)] = &[
    ("character", "Make and manage players' characters"),
    ("npc", "Make and manage the people whom the GM plays"),
    ("campaign", "The campaign, its GMs and its settings"),
    ("scene", "Scenes, and who is in them"),
    ("combat", "Turn order in a fight"),
    ("hostage", "Hostage situations"),
    ("session", "Game sessions"),
    ("macro", "Your saved rolls"),
    ("fairness", "Proof that the dice were not picked"),
    ("privacy", "What the bot holds about you"),
    ("story", "Making and pacing a story"),
    ("plot", "Plot Points, narration and Flashbacks"),
    ("time", "The game's clock"),
    ("money", "Money, the ledger and prices"),
    ("gear", "Belongings and duty gear"),
    ("car", "Trips, fuel and tickets"),
    ("case", "Cases, clues and the board"),
    ("career", "Ranks and promotion"),
    ("ability", "What Noir Points buy"),
];

pub static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| Catalog::new(COMMANDS.iter().chain(super::case::COMMANDS), FAMILIES));

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handler::command_line::parse;

    fn args(line: &str) -> Vec<String> {
        parse(&CATALOG, line)
            .unwrap()
            .invocation
            .args
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect()
    }

    #[test]
    fn a_value_runs_up_to_the_next_options_name() {
        assert_eq!(
            args("/injure target:Sam Spade points:2"),
            ["points=2", "target=Sam Spade"]
        );
        assert_eq!(
            args("/Injure  Points: 2  TARGET:Zoë"),
            ["points=2", "target=Zoë"]
        );
        assert_eq!(
            args("/roll locate # note: 6:30 as:Sam"),
            ["as=Sam", "check=locate # note: 6:30"]
        );
        assert_eq!(args("combat start Sam, Vera"), ["who=Sam, Vera"]);
    }

    #[test]
    fn mistakes_are_refused() {
        for line in [
            "/injure Sam target:Vera",
            "/combat",
            "/combat next please",
            "/rol d6",
            "/",
        ] {
            assert!(parse(&CATALOG, line).is_err(), "{line}");
        }
    }
}
