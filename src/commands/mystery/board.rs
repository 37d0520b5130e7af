//! The board of a generated case, and the buttons for what can be done next.

use super::{
    accuse::Accuse,
    arrest,
    confront::PickEvidence,
    legwork::{Question, Search},
    moves::{self, KnockOff},
};
use crate::{
    campaign::investigation::InPlay,
    commands::{
        detective::{
            board::{self, Board},
            case,
        },
        prelude::*,
    },
    rules::{
        detective::case::Case,
        mystery::{Lead, Standing},
    },
    views::case::mystery as words,
};

const CLUES_ON_A_PAGE: usize = 8;

/// The first page is the lay of the land, and the rest are the clues in full.
pub fn show(table: &Table, play: InPlay, page: &Option<Page>) -> Reply {
    let (board, mut reply) = (play.board(), Reply::public());
    let is_added = |npc: Option<CharacterId>| !play.investigation.npcs.values().any(|&it| Some(it) == npc);
    let mut pinned: Case = play.case.clone();
    pinned.suspects.retain(|it| is_added(it.id()));
    let mut pinned = views::case::board(table.campaign, &pinned, reply.audience);
    let overflow = pinned.split_off(pinned.len().min(CLUES_ON_A_PAGE));
    let rows: Vec<String> = board.clues.iter().map(words::clue).chain(overflow).collect();
    let pages = 1 + rows.len().div_ceil(CLUES_ON_A_PAGE);
    let page = page.as_ref().map_or(1, |page| page.0.get() as usize).clamp(1, pages);
    let turn = |label: &str, to: usize| {
        Button::new(
            label,
            Board { case: case::reference(play.case.id), page: Some(Page(Count(to as i32))), picture: None },
        )
    };
    reply.footer.extend((pages > 1).then(|| format!("Page {page} of {pages}")));
    if page > 1 {
        reply.say(views::case::heading(play.case));
        reply.lines.extend(rows.into_iter().skip((page - 2) * CLUES_ON_A_PAGE).take(CLUES_ON_A_PAGE));
        reply.buttons.push(turn("Previous page", page - 1));
        reply.buttons.extend((page < pages).then(|| turn("Next page", page + 1)));
        return reply;
    }
    views::case::briefing(&mut reply, table.campaign, play.case);
    reply.say(play.mystery.opening.to_string());
    reply.say(words::deadline(table.campaign.clock, play));
    words::summary(&mut reply, play, &board);
    reply.field("Pinned up", joined(pinned, "\n"));
    match &play.investigation.arrest {
        Some(arrest) => arrest::remind(table, arrest, &mut reply),
        None => {
            offer_moves(table, play, &[], usize::MAX, &mut reply);
            offer_accusations(play, &mut reply);
        }
    }
    reply.buttons.extend((pages > 1).then(|| turn("Read the clues", 2)));
    let picture = Board { case: case::reference(play.case.id), page: None, picture: Some(true) };
    reply.button(Button::new("Corkboard", picture))
}

/// Up to `most` leads, beginning with those of `first` that are open, and the way to the rest.
pub fn offer_leads(table: &Table, play: InPlay, first: &[Lead], most: usize, reply: &mut Reply) {
    offer_moves(table, play, first, most, reply);
    let board = play.board();
    if board.leads.is_empty() && board.suspects().any(|it| it.2 == Standing::Heard) {
        reply.say("No lead is open. Somebody's lie still stands, and the right evidence would open more.");
    } else if board.leads.is_empty() {
        reply.say("There is nothing left to find. Read the clues over, and name the one who fits them all.");
        offer_accusations(play, reply);
    }
    reply.buttons.push(board::button(play.case.id));
}

fn offer_moves(table: &Table, play: InPlay, first: &[Lead], most: usize, reply: &mut Reply) {
    let board = play.board();
    let mut leads = board.leads.clone();
    leads.sort_by_key(|lead| first.iter().position(|it| it == lead).unwrap_or(usize::MAX));
    let follow = |lead: Lead| {
        let name = board.name(lead)?;
        Some(match lead {
            Lead::Search(_) => Button::new(
                format!("Search {}", name.as_str()),
                Search { place: name.clone(), ..Search::default() },
            ),
            Lead::Question(_) => Button::new(
                format!("Question {}", name.as_str()),
                Question { who: name.clone(), ..Question::default() },
            ),
        })
    };
    reply.buttons.extend(leads.into_iter().take(most).filter_map(follow));
    let liars = board.suspects().filter(|it| it.2 == Standing::Heard).map(|(_, it, _)| {
        Button::new(format!("Confront {}", it.name.as_str()), PickEvidence { against: it.name.clone() })
            .shared()
    });
    reply.menu("Show evidence", liars);
    if !board.leads.is_empty() && moves::next_morning(table.campaign.clock, play).is_some() {
        reply.buttons.push(Button::new("Wait for the day shift", KnockOff {}));
    }
}

fn offer_accusations(play: InPlay, reply: &mut Reply) {
    let accuse = |name: &Name| {
        Button::new(format!("Accuse {}", name.as_str()), Accuse { who: name.clone(), ..Accuse::default() })
            .shared()
    };
    reply.menu("Name the culprit", play.mystery.suspects().map(|(_, it)| accuse(&it.name)));
}
