//! Buttons for what can be done next in a generated case.

use crate::{
    campaign::investigation::InPlay,
    commands::mystery::{
        accuse::Accuse,
        confront::PickEvidence,
        legwork::{KnockOff, Question, Search},
    },
    rules::{
        detective::clock::Time,
        mystery::{Lead, Standing},
    },
    table::prelude::*,
    views::About,
};

const LEADS_OFFERED: usize = 2;

/// Every open lead in a menu, or with `first` a few buttons that begin with those. One of them leads.
pub fn moves(now: Time, play: InPlay, first: Option<&[Lead]>, reply: &mut Reply) {
    let board = play.board();
    let mut leads = board.leads.clone();
    leads.sort_by_key(|lead| {
        (
            first.and_then(|first| first.iter().position(|it| it == lead)).unwrap_or(usize::MAX),
            matches!(lead, Lead::Question(_)),
        )
    });
    let place = |lead| match (lead, follow(lead, board.name(lead)?)) {
        (Lead::Question(who), button) => reply.put_beside(About::Person(who), button),
        (_, button) => Some(button),
    };
    let mut buttons = Vec::from_iter(leads.into_iter().filter_map(place));
    let rest = buttons.split_off(buttons.len().min(if first.is_some() { LEADS_OFFERED } else { 1 }));
    reply
        .buttons
        .extend(buttons.into_iter().enumerate().map(|(at, button)| Button { leading: at == 0, ..button }));
    reply.menu("Other leads…", rest);
    let confront = |name: &Name| {
        Button::new(format!("Confront {}", name.as_str()), PickEvidence { against: name.clone() }).shared()
    };
    let liars = board.suspects().filter(|it| it.2 == Standing::Heard);
    reply.menu("Show evidence…", liars.map(|(_, it, _)| confront(&it.name)));
    if !board.leads.is_empty() && play.next_morning(now).is_some() {
        reply.buttons.push(Button::new("Wait for the day shift", KnockOff {}));
    }
}

fn follow(lead: Lead, name: &Name) -> Button {
    match lead {
        Lead::Search(_) => Button::new(
            format!("Search {}", name.as_str()),
            Search { place: name.clone(), ..Search::default() },
        ),
        Lead::Question(_) => Button::new(
            format!("Question {}", name.as_str()),
            Question { who: name.clone(), ..Question::default() },
        ),
    }
}

pub fn accusations(play: InPlay, reply: &mut Reply) {
    let accuse = |name: &Name| {
        Button::new(format!("Accuse {}", name.as_str()), Accuse { who: name.clone(), ..Accuse::default() })
            .shared()
    };
    reply.menu("Name the culprit…", play.mystery.suspects().map(|(_, it)| accuse(&it.name)));
}
