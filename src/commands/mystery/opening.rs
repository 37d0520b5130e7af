//! `/case generate` and `/case quickstart`.

use crate::{
    campaign::investigation::{HIGHEST_SEED, InPlay},
    commands::detective::board::Board,
    referee::{cast, mystery::MysteryFoul},
    rules::{
        detective::{builds::Build, case::Crime, clock::Shift},
        mystery::{Size, fresh_seed},
    },
    table::prelude::*,
};

const READY_MADE: [&str; 6] =
    ["Lou Garrity", "Nora Flint", "Eddie Marsh", "Rita Calloway", "Gus Tierney", "June Sabatini"];

command! {
    /// Make up a mystery that I run, with or without a GM
    ///
    /// Nobody sees the solution, not even you. `/search` places and `/question` people, break each suspect's lie with `/evidence`, and `/accuse` one of them before the deadline.
    Generate("case generate", Kind::GM.detective()) => generate {
        /// What kind of crime. It follows your rank, unless told
        kind: Option<Crime>,
        /// Short is about 15 minutes, and long is several evenings. Short, unless told
        size: Option<Size>,
        /// The same seed, kind and size give the same case
        seed: Option<Count<0, HIGHEST_SEED>>,
        /// A cold case: one Level harder, with twice the time
        cold: Option<bool>,
    }
}

fn generate(table: &mut Table, Generate { kind, size, seed, cold }: Generate) -> Result {
    if let Some(play) = table.campaign.mystery() {
        return Err(table.refusal(MysteryFoul::OneAtATime(play.case.title.clone())));
    }
    let (kind, campaign) = (kind.map_or_else(|| desk(table), Ok)?, &*table.campaign);
    let same_kind = |id| campaign.cases.get(id).is_some_and(|case| case.crime == Some(kind));
    let used: Vec<u32> =
        campaign.investigations.iter().filter(|it| same_kind(it.0)).map(|it| *it.1.seed).collect();
    // Not the campaign's dice: those are shown, and can be checked afterwards.
    let start = rand::random_range(0..HIGHEST_SEED.unsigned_abs() - 100);
    let chosen = seed.map_or_else(|| fresh_seed(kind, start, &used), Count::get);
    table.play(|referee| referee.open_mystery(kind, size.unwrap_or_default(), cold == Some(true), chosen))?;
    if seed.is_some() {
        table.answer(views::case::mystery::opened_by_seed(table.audience()))?;
    }
    Ok(())
}

/// The crime that goes with the caller's rank, or with the highest at the table.
fn desk(table: &Table) -> Result<Crime> {
    let rank = |it: &Character| it.detective.career.rank;
    let highest = table.campaign.cast().filter(|it| !it.is_npc() && !it.dead).map(rank).max();
    let rank = table.viewer().own_character(&None)?.map(rank).or(highest);
    let any = || Crime::ALL.get(rand::random_range(0..Crime::ALL.len())).copied().unwrap_or_default();
    Ok(rank.unwrap_or(table.campaign.settings.starting_rank).crime().unwrap_or_else(any))
}

command! {
    /// Start playing at once, with a ready-made detective and a short case
    ///
    /// If you have a character they take the case, and if a case is open your new detective joins it.
    Quickstart("case quickstart", Kind::PLAYER.detective()) => quickstart {}
}

fn quickstart(table: &mut Table, _: Quickstart) -> Result {
    let is_first = table.campaign.cases.is_empty() && table.campaign.cast().next().is_none();
    let is_new = table.viewer().own_character(&None)?.is_none_or(|it| it.dead);
    if is_first && let Some(morning) = Shift::Day.next_start(table.campaign.clock) {
        table.campaign.clock = morning;
    }
    if is_new {
        ready_made(table)?;
    }
    if let Some(InPlay { case, .. }) = table.campaign.mystery().filter(|_| is_new) {
        let board = Button::new("Board", Board::of(case.id, None)).leading();
        return table.answer(views::case::mystery::room_for_one_more(case).button(board));
    }
    table.viewer().need_gm("Opening a case")?;
    generate(table, Generate::default())
}

fn ready_made(table: &mut Table) -> Result {
    let user = table.caller.user;
    let Some(name) = READY_MADE.map(Name::clipped).into_iter().find(|it| cast::is_free(table.campaign, it))
    else {
        refuse!("The ready-made detectives are all taken. Make your own with `/character create name:Sam`.")
    };
    let mut character = table.play(|referee| referee.new_character(name, Some(user)))?;
    let sheet = &mut character.detective;
    sheet.skills.extend(Build::Gumshoe.levels().iter().copied());
    sheet.skill_points = table.campaign.settings.skill_budget.spend_on(&sheet.skills)?;
    table.answer(views::character::ready_made(&character, user))?;
    table.campaign.make_active(user, character.id);
    table.campaign.keep(character);
    Ok(())
}

/// The board with no case on it. In an empty campaign it offers a newcomer their first.
pub fn between_cases(table: &Table) -> Reply {
    let (campaign, may_open) = (&table.campaign, table.viewer().may_gm());
    if may_open && campaign.cases.is_empty() && campaign.characters.is_empty() {
        return views::case::mystery::first_case()
            .button(Button::new("Take the case", Quickstart {}).leading());
    }
    let mut reply = Reply::public().line(views::case::BETWEEN_CASES);
    // A GM who writes all of their own cases needs no such button.
    if may_open && (campaign.rights.is_open_table() || !campaign.investigations.is_empty()) {
        reply.buttons.push(Button::new("Generate a case", Generate::default()));
    }
    reply
}
