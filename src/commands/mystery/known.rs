//! From typed names to the open mystery. Everything here is drawn from the board, so nothing hidden can slip
//! into a refusal or a suggestion.

use crate::{
    campaign::{
        Campaign,
        investigation::{InPlay, Investigation},
    },
    commands::{
        complete::{Suggestion, Typing},
        detective::{case, clue, combat},
        prelude::*,
    },
    ids::CaseId,
    rules::mystery::{Board, ClueId, Lead, Mystery, PersonId, PlaceId, Refused},
    text::names,
};

const NO_MYSTERY: &str =
    "No generated case is open. `/case generate` makes one, and in a GM's own case you `/roll` instead.";

pub fn open(campaign: &Campaign) -> Result<InPlay<'_>> {
    campaign.mystery().ok_or_else(|| Refusal::new(NO_MYSTERY))
}

/// For a button, which may have outlived its case.
pub fn still_open<'a>(campaign: &'a Campaign, case: &Name) -> Result<InPlay<'a>> {
    let is_meant = |it: &InPlay| case::reference(it.case.id).as_ref() == Some(case);
    campaign
        .mystery()
        .filter(is_meant)
        .ok_or_else(|| Refusal::new("That case is closed. `/case list` shows how it ended."))
}

pub fn investigate(campaign: &mut Campaign, case: CaseId) -> Result<(&Mystery, &mut Investigation)> {
    campaign.investigate(case).ok_or_else(|| Refusal::new(NO_MYSTERY))
}

/// Legwork takes a player's character who is free to spend an hour on it.
pub fn need_detective(table: &Table, who: CharacterId) -> Result<()> {
    let (name, place) = (table.name(who), table.place());
    if table.get(who)?.is_npc() {
        refuse!("{name} is an NPC, and only players' characters work a case. Name one with `as`.");
    } else if combat::is_fighting(table, who) {
        refuse!("{name} is in a fight. That comes first: `/combat show`.");
    } else if place.running_pursuits().any(|it| it.role_of(who).is_some()) {
        refuse!("{name} is in a chase. That comes first: `/chase`.");
    }
    table.need_free(who)
}

fn find<T: Copy>(typed: &Name, known: Vec<(&Name, T)>, what: &str) -> Result<T> {
    // Prose says "the" where a name may not, and the other way round.
    let bare = |name: &str| names::fold(name).trim_start_matches("the ").to_owned();
    let found = names::pick(&bare(typed.as_str()), &known, |name| bare(name.as_str()));
    let otherwise = || format!("Try {}.", series(known.iter().map(|it| it.0), "or"));
    found.map_err(|miss| Refusal::miss(typed.as_str(), miss, what, &otherwise()))
}

pub fn place(play: InPlay, typed: &Name) -> Result<PlaceId> {
    find(
        typed,
        play.board().places.into_iter().map(|(id, it)| (&it.name, id)).collect(),
        "place in this case",
    )
}

/// An NPC whom a GM has renamed answers to both names.
pub fn person(campaign: &Campaign, play: InPlay, typed: &Name) -> Result<PersonId> {
    let people = play.board().people;
    let renamed = people.iter().filter_map(|it| Some((&campaign.get(play.npc(it.0)?).ok()?.name, it.0)));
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

pub fn name(play: InPlay, lead: Lead) -> Name {
    play.board().name(lead).cloned().unwrap_or_default()
}

pub fn refusal(why: Refused, name: &Name) -> Refusal {
    Refusal::new(match why {
        Refused::Closed => "The accusation has been made, and there is only the arrest left. `/case board` shows how it stands.".to_owned(),
        Refused::Unknown => "That is not on the board. `/case board` shows what is.".to_owned(),
        Refused::Exhausted => format!("There is nothing more to get from {name} for now. `/case board` shows the open leads, and `/evidence` breaks a lie."),
        Refused::NotASuspect => format!("{name} is a witness, with nothing to hide. `/case board` lists the suspects."),
        Refused::Unheard => format!("{name} has told you no lie yet. Start with {}.", code(&format!("/question who:{}", name.as_str()))),
        Refused::AlreadyBroken => format!("{name}'s lie is broken already. `/case board` shows whose still stand."),
    })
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
    typing.among(clue::found(typing.viewer).map(|it| it.name.as_str()))
}
