//! A case's board: pinning things to it, and showing it to the table or to a GM.

use super::{
    case::{self, complete_case},
    clue,
};
use crate::{
    campaign::investigation::InPlay,
    commands::{
        buttons,
        mystery::{self, known},
    },
    ids::CaseId,
    rules::detective::case::{MOST_ON_A_BOARD, Note},
    table::prelude::*,
};

const CLUES_ON_A_PAGE: usize = 8;

pub fn button(case: CaseId) -> Button {
    Button::new("Board", Board::of(case, None))
}

pub fn file_button(case: CaseId) -> Button {
    Button::new("GM's file", File { case: Some(case_by_id(case)), page: None })
}

command! {
    /// Put a suspect on the board, or take one off
    Suspect("case suspect", Kind::GM.detective()) => suspect {
        /// Who. A name with no sheet will do
        name: Name => complete::characters,
        /// Take them off instead
        remove: Option<bool>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
    }
}

fn suspect(table: &mut Table, options: Suspect) -> Result {
    let (suspect, lists) = (table.settle_runner(&options.name)?, options.remove != Some(true));
    let name = views::chase::runner(table.campaign, &suspect);
    let case = case::find_open(table, &options.case)?;
    match (case.suspects.contains(&suspect), lists) {
        (true, false) => case.suspects.retain(|it| *it != suspect),
        (false, true) if !case.suspects.is_full() => case.suspects.push(suspect.clone()),
        (false, false) => refuse!("{name} is not a suspect. `/case board` lists who is."),
        _ => refuse!("{name} is on the board already, or it is full. `remove:true` takes someone off."),
    }
    let case = case.id;
    table.answer(views::case::suspect(table.campaign, case, &suspect, lists))
}

command! {
    /// Pin a note to the board
    Jot("case note", Kind::PLAYER.detective()) => jot {
        /// The note
        text: Line,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
    }
}

fn jot(table: &mut Table, Jot { text, case }: Jot) -> Result {
    let by = Some(table.caller.user);
    let case = case::find_open(table, &case)?;
    if case.notes.is_full() {
        refuse!("The board holds {MOST_ON_A_BOARD} notes. Keep the rest with `/character edit notes`.");
    }
    let reply = views::case::pinned(case, &text);
    case.notes.push(Note { by, text });
    table.answer(reply)
}

command! {
    /// Show what is known about the case
    Board("case board", Kind::PLAYER.detective().reads()) => board {
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
        page: Option<Page>,
        /// Draw it as a corkboard
        picture: Option<bool>,
    }
}

impl Board {
    pub fn of(case: CaseId, page: Option<Page>) -> Self {
        Self { case: Some(case_by_id(case)), page, picture: None }
    }
}

fn board(table: &mut Table, Board { case, page, picture }: Board) -> Result {
    if case.is_none() && table.campaign.open_cases().next().is_none() {
        return table.answer(mystery::opening::between_cases(table));
    }
    let case = case::find(table.viewer(), &case)?;
    if picture == Some(true) {
        let pictures = vec![views::case::corkboard::of(table.campaign, case)];
        return table.answer(Reply { pictures, ..Reply::public() }.headed(views::case::heading(case)));
    } else if let Some(play) = table.campaign.in_play(case.id) {
        return table.answer(generated(table, play, Page::number(&page)));
    }
    let mut reply =
        paging::page(views::case::laid_out(table.campaign, case, Audience::Everyone), &page, |page| {
            Board::of(case.id, page)
        });
    if let Some(investigation) = table.campaign.investigations.get(&case.id) {
        views::case::mystery::ending(&mut reply, investigation);
    }
    table.answer(reply.button(file_button(case.id)))
}

/// The first page is the lay of the land, and the rest are the clues in full.
fn generated(table: &Table, play: InPlay, page: usize) -> Reply {
    let (case, mut added) = (play.case.id, play.case.clone());
    added.suspects.retain(|it| !play.investigation.npcs.values().any(|&npc| it.id() == Some(npc)));
    let mut pinned = views::case::board(table.campaign, &added, Audience::Everyone);
    let overflow = pinned.split_off(pinned.len().min(CLUES_ON_A_PAGE));
    let found = play.board().clues.into_iter().map(|it| views::case::mystery::clue(it.name, it.text));
    let rows: Vec<String> = found.chain(overflow).collect();
    let pages = 1 + rows.len().div_ceil(CLUES_ON_A_PAGE);
    let page = page.min(pages);
    if page > 1 {
        let mut reply = Reply::public().headed(views::case::heading(play.case));
        reply.say_all(rows.into_iter().skip((page - 2) * CLUES_ON_A_PAGE).take(CLUES_ON_A_PAGE));
        paging::mark(&mut reply, page, pages);
        reply.buttons.extend(paging::neighbours(page, pages, |page| Board::of(case, page)));
        return reply;
    }
    let mut reply = views::case::mystery::lay_of_the_land(table.campaign, play, &pinned);
    paging::mark(&mut reply, page, pages);
    if let Some(arrest) = &play.investigation.arrest {
        reply.buttons.extend(buttons::arrest::under_way(table.place(), arrest));
    } else {
        buttons::leads::moves(table.campaign.clock, play, None, &mut reply);
        buttons::leads::accusations(play, &mut reply);
    }
    if pages > 1 {
        reply.buttons.push(Button::new("Read the clues", Board::of(case, Page::at(2))).in_place());
    }
    reply.button(Button::new("Corkboard", Board { picture: Some(true), ..Board::of(case, None) }))
}

command! {
    /// Show the board in private, with the hidden clues
    File("case file", Kind::TRUSTED_GM.detective().reads()) => file {
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
        page: Option<Page>,
    }
}

fn file(table: &mut Table, File { case, page }: File) -> Result {
    let (case, viewer) = (case::find(table.viewer(), &case)?, table.viewer());
    let turn_to = |page| File { case: Some(case_by_id(case.id)), page };
    let play = table.campaign.in_play(case.id);
    let unfound = play.and_then(|play| play.unfound(known::reader(viewer)));
    let mut reply = match play.zip(unfound.as_ref()) {
        Some((play, unfound)) => paging::page(
            views::case::mystery::file(table.campaign, play, table.caller.user, unfound),
            &page,
            turn_to,
        ),
        None => paging::page(views::case::laid_out(table.campaign, case, viewer.audience()), &page, turn_to),
    };
    if play.is_some() && unfound.is_none() {
        reply.say(views::case::mystery::SEALED);
    }
    let hidden = case.clues.iter().filter(|clue| clue.hidden && case.is_open()).map(|clue| &clue.name);
    let reveal = |name: &Name| {
        Button::new(
            format!("Reveal {}", name.as_str()),
            clue::Reveal { clue: name.clone(), case: Some(case_by_id(case.id)) },
        )
    };
    reply.menu("Reveal a clue", hidden.chain(unfound.iter().flatten().map(|it| it.name)).map(reveal));
    table.answer(reply)
}
