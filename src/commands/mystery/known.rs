//! From typed names to the open mystery. Everything here is drawn from the board, so nothing hidden can slip
//! into a refusal or a suggestion.

use crate::{
    campaign::{Campaign, investigation::InPlay},
    referee::mystery::in_play,
    rules::mystery::{Board, ClueId, Evidence, Lead, PersonId, PlaceId},
    table::{prelude::*, viewer::Viewer},
    text::names,
};

pub fn open<'a>(table: &'a Table) -> Result<InPlay<'a>> {
    table.allow(in_play(table.campaign))
}

/// For a button, which may have outlived its case.
pub fn still_open<'a>(campaign: &'a Campaign, case: &Name) -> Result<InPlay<'a>> {
    let play = campaign.mystery().filter(|it| case_by_id(it.case.id) == *case);
    play.ok_or_else(|| Refusal::new("That case is closed. `/case list` shows how it ended."))
}

/// Who makes a move, unless their last roll has used up the time. Look names up before this: a refusal takes
/// that roll back, and must not list what it found.
pub fn settle_detective(table: &mut Table, named: &Option<Actor>) -> Result<Option<CharacterId>> {
    let who = table.settle_actor(named)?;
    Ok(table.play(|referee| referee.has_time_for_a_move(who))?.then_some(who))
}

fn find<T: Copy>(typed: &Name, known: Vec<(&Name, T)>, what: &str) -> Result<T> {
    // Prose says "the" where a name may not, and the other way round.
    let bare = |name: &str| names::fold(name).trim_start_matches("the ").to_owned();
    let found = names::pick(&bare(typed.as_str()), &known, |name| bare(name.as_str()));
    let otherwise = || format!("Try {}.", series(known.iter().map(|it| it.0), "or"));
    found.map_err(|miss| Refusal::miss(typed.as_str(), miss, what, &otherwise()))
}

pub fn place(table: &Table, typed: &Name) -> Result<PlaceId> {
    let places = open(table)?.board().places.into_iter().map(|(id, it)| (&it.name, id));
    find(typed, places.collect(), "place in this case")
}

/// An NPC whom a GM has renamed answers to both names.
pub fn person(table: &Table, typed: &Name) -> Result<PersonId> {
    let play = open(table)?;
    let people = play.board().people;
    let renamed = people.iter().filter_map(|it| Some((&table.get(play.npc(it.0)?).ok()?.name, it.0)));
    find(typed, people.iter().map(|it| (&it.1.name, it.0)).collect(), "person in this case")
        .or_else(|refusal| find(typed, renamed.collect(), "").map_err(|_| refusal))
}

pub fn clue(play: InPlay, typed: &Name) -> Result<ClueId> {
    let clues: Vec<_> = play.board().clues.into_iter().map(|it| (it.name, it.id)).collect();
    if clues.is_empty() {
        refuse!("You have no clues yet. `/case board` shows where to look.");
    }
    find(typed, clues, "clue")
}

/// What has been found, newest first.
pub fn found(viewer: Viewer<'_>) -> impl Iterator<Item = Evidence<'_>> {
    viewer.campaign.mystery().into_iter().flat_map(|it| it.board().clues).rev()
}

/// Not `Audience::Gms`: another GM may want to play it blind.
pub fn reader(viewer: Viewer) -> Audience {
    if viewer.is_trusted() { Audience::User(viewer.caller.user) } else { Audience::Everyone }
}
/// Nothing, for anyone who has not read the solution.
pub fn unfound(viewer: Viewer<'_>) -> Vec<Evidence<'_>> {
    viewer.campaign.mystery().and_then(|it| it.unfound(reader(viewer))).unwrap_or_default()
}

/// Open leads come first.
fn complete(typing: &Typing, leads: impl Fn(&Board) -> Vec<Lead>) -> Vec<Suggestion> {
    let Some(board) = typing.viewer.campaign.mystery().map(InPlay::board) else { return Vec::new() };
    let mut leads = leads(&board);
    leads.sort_by_key(|lead| !board.leads.contains(lead));
    typing.among(leads.into_iter().filter_map(|lead| board.name(lead)).map(Name::as_str))
}

pub fn places(typing: &Typing) -> Vec<Suggestion> {
    complete(typing, |board| board.places.iter().map(|it| Lead::Search(it.0)).collect())
}

pub fn people(typing: &Typing) -> Vec<Suggestion> {
    complete(typing, |board| board.people.iter().map(|it| Lead::Question(it.0)).collect())
}

pub fn suspects(typing: &Typing) -> Vec<Suggestion> {
    complete(typing, |board| board.suspects().map(|it| Lead::Question(it.0)).collect())
}

pub fn clues(typing: &Typing) -> Vec<Suggestion> {
    typing.among(found(typing.viewer).map(|it| it.name.as_str()))
}
