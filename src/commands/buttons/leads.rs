//! This module builds the buttons and menus for the next moves in a case: following a lead, showing
//! evidence and making an accusation.

use crate::{
    commands::{
        case::{
            accuse::Accuse,
            evidence::PickEvidence,
            legwork::{Hint, Search, WaitForDay, question_button},
        },
        detective::rest::Sleep,
    },
    handler::prelude::*,
    referee::case::next_morning,
    rules::case::night::Fact,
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
        }
        Lead::Question(who) => question_button(board, who),
    }
}

/// Returns the leads that can be followed with a button. A person who is only a name, and has no
/// clue to give, is left out, because the GM plays that conversation.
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
        .filter(|lead| board.case.has_legwork_left() && is_played(lead))
        .collect()
}

pub fn first_step(board: CaseView, reply: &mut Reply) {
    reply.offer_all(
        open_leads(board)
            .first()
            .map(|&lead| lead_button(board, lead).primary()),
    );
}

/// Adds a menu of the open leads, a menu of people to confront, and buttons for a hint and for
/// rest. One lead gets a button of its own: an unsearched place in a generated case's groundwork,
/// or else the earliest open lead in `first`.
pub fn moves(board: CaseView, detective: Option<&Character>, first: &[Lead], reply: &mut Reply) {
    let Case {
        script,
        progress,
        id,
        ..
    } = board.case;
    let mut leads = open_leads(board);
    let groundwork = script
        .night
        .iter()
        .flat_map(|it| &it.groundwork)
        .map(|&it| Lead::Search(it))
        .filter(|it| !progress.visited.contains(it));
    if let Some(next) = groundwork
        .chain(first.iter().copied())
        .find(|it| leads.contains(it))
    {
        leads.retain(|&it| it != next);
        reply.offer(lead_button(board, next).primary());
    }
    let is_a_suspect = |lead: &Lead| board.suspects().any(|it| *lead == Lead::Question(it.0));
    leads.sort_by_key(|lead| {
        (
            matches!(lead, Lead::Search(_)),
            progress.visited.contains(lead) && script.night.is_none(),
            is_a_suspect(lead),
        )
    });
    reply.menu(
        "Question or search…",
        leads.iter().map(|&lead| lead_button(board, lead)),
    );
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
    let confront = |name: Name| {
        Button::new(
            format!("Confront {}", name.as_str()),
            PickEvidence {
                against: name,
                with: None,
            },
        )
    };
    reply.menu(
        "Show evidence to…",
        liars.map(|(who, _)| confront(board.name(Lead::Question(who)))),
    );
    if board.campaign.is_sealed(board.case) && board.case.has_legwork_left() {
        reply.offer(Button::new("Hint", Hint::default()).like_typing());
    }
    if detective.is_some_and(|it| it.detective.sleep.penalty > 0) {
        reply.offer(Button::new("Sleep", Sleep::default()));
    } else if !leads.is_empty() && next_morning(board.case, board.campaign.clock).is_some() {
        reply.offer(Button::new(
            "Wait for the day shift",
            WaitForDay {
                case: Some(case_by_id(*id)),
            },
        ));
    }
}

pub fn accusations(board: CaseView, reply: &mut Reply) {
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
    let people = board.people().filter(|(_, it)| {
        board.case.script.culprit.is_some() && (it.suspect || board.case.size().is_none())
    });
    reply.menu(
        "Name the culprit…",
        people.map(|(who, _)| accuse(board.name(Lead::Question(who)))),
    );
}
