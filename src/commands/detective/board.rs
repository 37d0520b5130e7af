//! A case's board: pinning things to it, and showing it to the table or to a GM.

use super::{
    case::{self, complete_case},
    clue, runner,
};
use crate::{
    campaign::invocation::Invocation,
    commands::{mystery, paging, prelude::*},
    ids::CaseId,
    rules::detective::case::{Case, Note},
};

/// Of clues, of suspects and of notes.
pub const MOST_ON_A_BOARD: usize = 200;

pub fn button(case: CaseId) -> Button {
    Button::new("Board", Board { case: case::reference(case), ..Board::default() })
}

pub fn file_button(case: CaseId) -> Button {
    Button::new("GM's file", File { case: case::reference(case), page: None })
}

pub fn offer_reveals<'a>(case: CaseId, clues: impl Iterator<Item = &'a Name>, reply: &mut Reply) {
    let reveal = |name: &Name| {
        let invocation = clue::Reveal { clue: name.clone(), case: case::reference(case) };
        Button::new(format!("Reveal {}", name.as_str()), invocation)
    };
    reply.menu("Reveal a clue", clues.map(reveal));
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
    let suspect = runner::anyone(table, &options.name)?;
    let name = views::chase::runner(table.campaign, &suspect);
    let case = case::open_case(table, &options.case)?;
    let line = match (case.suspects.contains(&suspect), options.remove == Some(true)) {
        (true, true) => {
            case.suspects.retain(|it| *it != suspect);
            "is in the clear"
        }
        (false, false) if case.suspects.len() < MOST_ON_A_BOARD => {
            case.suspects.push(suspect);
            "is a suspect"
        }
        (false, true) => refuse!("{name} is not a suspect. `/case board` lists who is."),
        _ => refuse!("{name} is on the board already, or it is full. `remove:true` takes someone off."),
    };
    Ok(Reply::public().line(format!("**{name}** {line} in {}.", case.title)))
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
    let case = case::open_case(table, &case)?;
    if case.notes.len() >= MOST_ON_A_BOARD {
        refuse!("The board holds {MOST_ON_A_BOARD} notes. Keep the rest with `/character edit notes`.");
    }
    let reply = Reply { quote: Some(text.to_string()), ..Reply::public() }
        .line(format!("Pinned to **{}**.", case.title));
    case.notes.push(Note { by, text });
    Ok(reply)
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

fn board(table: &mut Table, Board { case, page, picture }: Board) -> Result {
    if case.is_none() && table.campaign.open_cases().next().is_none() {
        return Ok(mystery::opening::between_cases(table));
    }
    let case = case::find(table.viewer(), &case)?;
    let mut reply = Reply::public();
    if picture == Some(true) {
        reply.pictures.push(views::case::corkboard::of(table.campaign, case));
        return Ok(reply.line(views::case::heading(case)));
    } else if let Some(play) = table.campaign.in_play(case.id) {
        return Ok(mystery::board::show(table, play, &page));
    }
    lay_out(table, case, &mut reply, &page, |page| Board {
        case: case::reference(case.id),
        page,
        picture: None,
    });
    if let Some(investigation) = table.campaign.investigations.get(&case.id) {
        views::case::mystery::ending(&mut reply, investigation);
    }
    reply.buttons.push(file_button(case.id));
    Ok(reply)
}

fn lay_out<C: Into<Invocation>>(
    table: &Table,
    case: &Case,
    reply: &mut Reply,
    page: &Option<Page>,
    invocation: impl Fn(Option<Page>) -> C,
) {
    views::case::briefing(reply, table.campaign, case);
    let rows = views::case::board(table.campaign, case, reply.audience);
    reply
        .lines
        .extend(rows.is_empty().then(|| "The board is bare. `/case note` pins something to it.".to_owned()));
    paging::show(reply, rows, page, invocation);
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
    let (case, mut reply) = (case::find(table.viewer(), &case)?, table.private());
    if let Some(file) = mystery::solution::file(table, case, &page) {
        return Ok(file);
    }
    lay_out(table, case, &mut reply, &page, |page| File { case: case::reference(case.id), page });
    if table.campaign.in_play(case.id).is_some() {
        reply.say("What has not been found is sealed, even to a GM. `/case solution` opens it.");
    }
    let hidden = case.clues.iter().filter(|clue| clue.hidden && case.is_open());
    offer_reveals(case.id, hidden.map(|clue| &clue.name), &mut reply);
    Ok(reply)
}
