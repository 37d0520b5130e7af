//! This module handles `/case board`, which shows what the table knows about a case, and `/case
//! note`, which pins a note to the board.

use super::{
    case_list,
    find::{self, complete_case},
    generate, gm_file,
    grid::Mark,
    reveal,
};
use crate::{
    commands::buttons,
    handler::prelude::*,
    ids::CaseId,
    rules::case::{MOST_NOTES, Note, night::Fact},
    views::Slot,
};

const ENTRIES_PER_PAGE: usize = 6;

pub fn button(case: CaseId) -> Button {
    Button::new("Board", Board::of(case, None))
}

command! {
    /// Pin a note to the board, or correct or remove one
    AddNote("case note", CommandKind::PLAYER.detective()) => add_note {
        /// The note. With a number, none removes it
        text: Phrase,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
        /// The number of a note of yours, to put this in its place
        number: Option<Count<1, { MOST_NOTES as i32 }>>,
    }
}

fn add_note(ctx: &mut Context, AddNote { text, case, number }: AddNote) -> Result {
    let viewer = ctx.viewer();
    let by = Some(ctx.caller.user);
    let mut case = find::need_open(ctx, find::case(viewer, &case)?)?.clone();
    let at = number.map_or(case.notes.len(), |it| it.get() as usize - 1);
    let is_in_sight = ctx
        .campaign
        .case_view(&case, viewer.audience())
        .notes()
        .any(|it| it.0 == at + 1);
    match case.notes.get(at) {
        Some(note) if note.by != by && !(viewer.may_gm() && is_in_sight) => {
            refuse!("That note is someone else's. Pin one of your own, without `number`.")
        }
        Some(_) => drop(case.notes.remove(at)),
        None if number.is_some() => refuse!(
            "The board has {}. `/case board` shows their numbers.",
            counted(case.notes.len(), "note", "notes")
        ),
        None if case.notes.is_full() => {
            refuse!(
                "The board holds {} notes. Keep the rest with `/character edit notes`.",
                MOST_NOTES
            )
        }
        None => {}
    }
    let text = Some(text).filter(|it| number.is_none() || !is_cleared(it.as_str()));
    ctx.answer(views::case::board::note_changed(
        &case,
        text.as_ref(),
        at + 1,
    ))?;
    let made_in = ctx.campaign.private_place(ctx.caller.channel);
    case.notes
        .splice(at..at, text.map(|text| Note { by, text, made_in }));
    ctx.record(|it| it.save_case(case));
    Ok(())
}

command! {
    /// Show what is known about the case
    Board("case board", CommandKind::PLAYER.detective().reads()) => board {
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
        page: Option<Page>,
        /// Draw it as a corkboard
        picture: Option<bool>,
    }
}

impl Board {
    pub fn of(case: CaseId, page: Option<Page>) -> Self {
        Self {
            case: Some(case_by_id(case)),
            page,
            picture: None,
        }
    }
}

/// Shows the board. The first page is an overview, and later pages show its entries in full if they
/// did not fit on the first.
fn board(
    ctx: &mut Context,
    Board {
        case,
        page,
        picture,
    }: Board,
) -> Result {
    if case.is_none() && ctx.campaign.open_cases().next().is_none() {
        return ctx.answer(generate::between_cases(ctx));
    }
    let case = find::case(ctx.viewer(), &case)?;
    let board = ctx.campaign.case_view(case, Audience::Everyone);
    let id = case.id;
    let mut reply = Reply::public();
    if picture == Some(true) {
        reply.card.pictures.push(views::case::corkboard::of(board));
        return ctx.answer(reply.headed(views::case::heading(case)));
    }
    let papers = views::case::board::entries(board);
    let pages = if views::case::board::overview(&mut reply, board, &papers) {
        1
    } else {
        1 + papers.len().div_ceil(ENTRIES_PER_PAGE)
    };
    let page = Page::number(&page).min(pages);
    if page > 1 {
        reply = Reply::public().headed(views::case::heading(case));
        reply.say_all(
            papers
                .into_iter()
                .skip((page - 2) * ENTRIES_PER_PAGE)
                .take(ENTRIES_PER_PAGE),
        );
        paging::add_footer(&mut reply, page, pages);
        reply.offer_all(paging::page_buttons(page, pages, |page| {
            Board::of(id, page)
        }));
        return ctx.answer(reply);
    }
    if let Some(arrest) = &case.arrest {
        reply.offer_all(buttons::arrest::under_way(ctx.channel_state(), arrest));
    } else if ctx.campaign.awaits_a_gm(case) {
        reply.offer_all(case.is_open().then(|| case_list::handover_button(case)));
    } else if case.is_open() {
        buttons::leads::moves(board, None, &[], &mut reply);
    }
    reply.offer_all(
        (pages > 1).then(|| Button::new("Read the clues", Board::of(id, Page::at(2))).in_place()),
    );
    let has_grid = case.is_open() && case.progress.has_fact(&case.script, Fact::Statements);
    reply.offer_all(has_grid.then(|| Button::new("Mark the grid", Mark::default()).like_typing()));
    reply.offer(Button::new(
        "Corkboard",
        Board {
            picture: Some(true),
            ..Board::of(id, None)
        },
    ));
    reply.offer_all((!ctx.campaign.is_sealed(case)).then(|| gm_file::button(id)));
    if let Some(finds) = ctx.campaign.finds_here().remove(&id) {
        reply.show_small("Some of this is known only here.");
        reply.offer(reveal::share_button("Share all of it", id, finds));
    }
    reveal::own_clues(ctx, case)
        .into_iter()
        .for_each(|own| ctx.replies.add(Slot::Separate, own));
    ctx.answer(reply)
}
