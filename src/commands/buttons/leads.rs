//! This module builds the buttons and menus for the next moves in a case: following a lead, showing
//! evidence and making an accusation.

use crate::{
    commands::{
        case::{
            accuse::{Accuse, PickPerson},
            evidence::PickEvidence,
            legwork::{Hint, Search, WaitForDay, question_button},
        },
        detective::rest::Sleep,
    },
    handler::prelude::*,
    referee::case::next_morning,
    rules::case::{
        method::{self, Move},
        night::Fact,
    },
};

fn lead_button(board: CaseView, lead: Lead) -> Button {
    match lead {
        Lead::Search(_) => {
            let place = board.name(lead);
            Button::new(
                format!("Search {}", place.as_str()),
                Search {
                    place,
                    ..Search::default()
                },
            )
            .like_typing()
            .hint("Takes about an hour")
        }
        Lead::Question(who) => question_button(board, who),
    }
}

/// Returns the leads that can be followed with a button. A person who is only a name, and has no
/// clue to give, is left out, because the GM plays that conversation. So is a locked lead that no
/// GM could open.
fn open_leads(board: CaseView) -> Vec<Lead> {
    let Case {
        script, progress, ..
    } = board.case;
    let is_played = |lead: &Lead| match lead {
        Lead::Question(who) if script.people.get(who).is_some_and(|it| it.is_only_a_name()) => {
            script.clues.values().any(|it| it.lead() == Some(*lead))
        }
        _ => true,
    };
    progress
        .leads(script)
        .into_iter()
        .filter(|lead| {
            board.case.has_legwork_left() && is_played(lead) && !board.is_out_of_reach(*lead)
        })
        .collect()
}

fn confront_button(board: CaseView, who: PersonId) -> Button {
    let against = board.name(Lead::Question(who));
    Button::new(
        format!("Confront {}", against.as_str()),
        PickEvidence {
            against,
            ..PickEvidence::default()
        },
    )
}

fn accuse_button(board: CaseView) -> Button {
    Button::new(
        "Accuse someone",
        PickPerson {
            case: case_by_id(board.case.id),
            to_accuse: true,
        },
    )
    .hint("You can look before you confirm")
}

/// Returns the move that gets a button of its own: the next lesson of a teaching case, an unsearched
/// place in a generated case's groundwork, or else the earliest open lead in `first`.
fn likeliest(board: CaseView, first: &[Lead]) -> Option<Button> {
    let Case {
        script, progress, ..
    } = board.case;
    let leads = open_leads(board);
    let lesson = script
        .teaches
        .then(|| method::next(script, progress))
        .flatten();
    let groundwork = script
        .night
        .iter()
        .flat_map(|it| &it.groundwork)
        .map(|&it| Lead::Search(it))
        .filter(|it| !progress.visited.contains(it));
    Some(
        match lesson {
            Some(Move::Follow(ask, _)) => lead_button(board, ask.lead),
            Some(Move::Confront(who, _)) => confront_button(board, who),
            Some(Move::Accuse) => accuse_button(board),
            None => lead_button(
                board,
                groundwork
                    .chain(first.iter().copied())
                    .find(|it| leads.contains(it))?,
            ),
        }
        .primary(),
    )
}

pub fn first_step(board: CaseView, reply: &mut Reply) {
    reply.offer_all(likeliest(board, &open_leads(board)));
}

/// Returns a button for each person who has told a story that has not been broken.
pub fn confrontations(board: CaseView) -> Vec<Button> {
    let Case {
        script, progress, ..
    } = board.case;
    let has_spoken = |who: PersonId, is_a_suspect: bool| match script.night {
        Some(_) => is_a_suspect && progress.has_fact(script, Fact::Statements),
        None => {
            progress.visited.contains(&Lead::Question(who))
                || (is_a_suspect && board.case.origin == Default::default())
                || board.campaign.gm_runs(board.case)
        }
    };
    let liars = board.people().filter(|&(who, it)| {
        has_spoken(who, it.suspect)
            && !progress.broken.contains_key(&who)
            && !progress.found.is_empty()
    });
    liars
        .map(|(who, _)| confront_button(board, who).hint("Pick a clue to show them"))
        .collect()
}

/// Adds a button for the likeliest next move, and one menu of all the others.
pub fn moves(board: CaseView, detective: Option<&Character>, first: &[Lead], reply: &mut Reply) {
    let Case {
        script,
        progress,
        id,
        ..
    } = board.case;
    let mut leads = open_leads(board);
    let is_a_suspect = |lead: &Lead| board.suspects().any(|it| *lead == Lead::Question(it.0));
    leads.sort_by_key(|lead| {
        (
            progress.visited.contains(lead) && script.night.is_none(),
            matches!(lead, Lead::Search(_)),
            is_a_suspect(lead),
        )
    });
    let mut entries = Vec::from_iter(leads.iter().map(|&lead| lead_button(board, lead)));

    let mut last = Vec::new();
    if board.campaign.is_sealed(board.case) && board.case.has_legwork_left() {
        last.push(
            Button::new("Hint", Hint::default())
                .like_typing()
                .hint("Takes half an hour"),
        );
    }
    if detective.is_some_and(|it| it.detective.sleep.penalty > 0) {
        last.push(Button::new("Sleep", Sleep::default()).hint("Takes the night"));
    } else if !leads.is_empty() && next_morning(board.case, board.campaign.clock).is_some() {
        last.push(
            Button::new(
                "Wait for the day shift",
                WaitForDay {
                    case: Some(case_by_id(*id)),
                },
            )
            .hint("Rolls are easier from 09:00"),
        );
    }
    last.extend(script.culprit.map(|_| accuse_button(board)));

    let mut liars = confrontations(board);
    if entries.len() + liars.len() + last.len() > Menu::MOST_ENTRIES && liars.len() > 1 {
        liars = vec![Button::new(
            "Confront someone",
            PickPerson {
                case: case_by_id(board.case.id),
                to_accuse: false,
            },
        )];
    }
    entries.truncate(Menu::MOST_ENTRIES - liars.len() - last.len());
    entries.extend(liars.into_iter().chain(last));
    if let Some(next) = likeliest(board, first) {
        entries.retain(|it| it.offer.invocation != next.offer.invocation);
        reply.offer(next);
    }
    reply.menu("Next move…", entries);
}

pub fn accusations(board: CaseView) -> Vec<Button> {
    let accuse = |who: Name| {
        Button::new(
            format!("Accuse {}", who.as_str()),
            Accuse {
                who,
                ..Accuse::default()
            },
        )
    };
    // A written case lists every known person, because leaving anyone out would clear them.
    let people = board
        .people()
        .filter(|(_, it)| it.suspect || board.case.size().is_none());
    people
        .map(|(who, _)| accuse(board.name(Lead::Question(who))))
        .collect()
}
