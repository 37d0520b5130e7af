//! `/case solution`, and what a GM who has read it may do with the case.

use super::{known, moves};
use crate::{
    commands::{
        detective::{board, case, clue},
        paging,
        prelude::*,
        viewer::Viewer,
    },
    ids::CaseId,
    rules::{
        detective::{case::Case, clock::Span},
        mystery::{ClueId, Evidence, Lead},
    },
    text::names::fold,
    views::case::mystery as words,
};

/// Not `Audience::Gms`: another GM may want to play it blind.
fn reader(viewer: Viewer) -> Audience {
    if viewer.is_trusted() { Audience::User(viewer.caller.user) } else { Audience::Everyone }
}

command! {
    /// Read the solution of the generated case, in private
    ///
    /// I ask you to confirm, and tell the table that you have. Then `/case file` lists what has not been found, `/case reveal` hands it over, and `/case clue` rewords it.
    Solution("case solution", Kind::TRUSTED_GM.detective().reads()) => solution {}
}

fn solution(table: &mut Table, _: Solution) -> Result {
    let play = known::open(table.campaign)?;
    let unseal = Unseal { case: case::reference(play.case.id).unwrap_or_default() };
    let line = format!(
        "This shows you who did it in **{}**. It cannot be undone, and the table is told that you looked.",
        play.case.title
    );
    Ok(spoiler(table)
        .unwrap_or_else(|| table.private().line(line).button(Button::new("Show the solution", unseal))))
}

fn spoiler(table: &Table) -> Option<Reply> {
    let play = table.campaign.mystery()?;
    let truth = play.truth(reader(table.viewer()))?;
    let mut reply =
        Reply::to(Audience::User(table.caller.user)).line(format!("The solution of **{}**", play.case.title));
    words::truth(&mut reply, &truth);
    Some(reply.button(board::file_button(play.case.id)))
}

command! {
    /// Show a solution to a GM who has confirmed that they want it
    Unseal("unseal", Kind::TRUSTED_GM.detective().unlisted()) => unseal {
        case: Name,
    }
}

fn unseal(table: &mut Table, Unseal { case }: Unseal) -> Result {
    let (case, user) = (known::still_open(table.campaign, &case)?.case, table.caller.user);
    let (id, news) = (case.id, format!("{} has read the solution of **{}**.", mention(user), case.title));
    if known::investigate(table.campaign, id)?.1.read_by.insert(user) {
        table.later.push(Reply::public().line(news));
    }
    table.is_final = true;
    spoiler(table).ok_or_else(|| Refusal::new("`/case solution` shows it."))
}

/// Nothing, for anyone who has not read the solution.
pub fn unfound(viewer: Viewer<'_>) -> Vec<Evidence<'_>> {
    viewer.campaign.mystery().and_then(|it| it.unfound(reader(viewer))).unwrap_or_default()
}

/// `/case file`, for a GM who has read the solution.
pub fn file(table: &Table, case: &Case, page: &Option<Page>) -> Option<Reply> {
    let play = table.campaign.in_play(case.id)?;
    let unfound = play.unfound(reader(table.viewer()))?;
    let mut reply = Reply::to(Audience::User(table.caller.user)).line(views::case::heading(case));
    let mut rows = views::case::board(table.campaign, case, table.viewer().audience());
    let whereabouts = |it: &Evidence| play.mystery.name(it.from).map(|name| format!(" (not found: {name})"));
    rows.extend(
        unfound
            .iter()
            .map(|it| format!("**{}**{}\n{}", it.name, whereabouts(it).unwrap_or_default(), it.text)),
    );
    paging::show(&mut reply, rows, page, |page| board::File { case: case::reference(case.id), page });
    let hidden = case.clues.iter().filter(|it| it.hidden).map(|it| &it.name);
    board::offer_reveals(case.id, hidden.chain(unfound.iter().map(|it| it.name)), &mut reply);
    Some(reply)
}

/// The clue is one of [`unfound`].
pub fn reveal(table: &mut Table, clue: ClueId) -> Result {
    let case = known::open(table.campaign)?.case;
    let (case, mut reply) = (case.id, Reply::public().line(format!("A clue in {}:", case.title)));
    let (mystery, investigation) = known::investigate(table.campaign, case)?;
    let finding = investigation.inquiry.reveal(mystery, clue);
    words::finding(&mut reply, &finding);
    let opened: Vec<Lead> = finding.opened;
    table.is_final = true;
    moves::move_on(table, case, Span::NONE, &opened, &mut reply);
    Ok(reply)
}

/// `/case clue`, where a GM who has read the solution gives new words to one of the case's own.
pub fn reword(table: &mut Table, options: &clue::Add) -> Result<Option<Reply>> {
    let viewer = table.viewer();
    let Some(play) = table.campaign.in_play(case::find(viewer, &options.case)?.id) else { return Ok(None) };
    let (Some(unfound), found) = (play.unfound(reader(viewer)), play.board().clues) else { return Ok(None) };
    let is_named = |it: &&Evidence| fold(it.name.as_str()) == fold(options.name.as_str());
    let Some(clue) = found.iter().chain(&unfound).find(is_named) else { return Ok(None) };
    let (Some(detail), None, None) = (&options.detail, &options.exposes, options.hidden) else {
        refuse!(
            "{} is one of the case's own clues, and only its `detail` can change. `/case reveal` hands it over, and a new name makes a clue of yours.",
            clue.name
        )
    };
    let (case, clue, line) = (play.case.id, clue.id, format!("**{}** now reads: {detail}", clue.name));
    if let Some(file) = table.campaign.casefiles.get_mut(&case) {
        file.0.reword(clue, detail.clone());
    }
    Ok(Some(Reply::to(Audience::User(table.caller.user)).line(line)))
}

/// A clue of a GM's own has exposed someone. It gets a suspect's confession only once the solution has been read.
pub fn break_lie(table: &mut Table, case: CaseId, npc: CharacterId, reply: &mut Reply) {
    let Some((mystery, investigation)) = table.campaign.investigate(case) else { return };
    let who = investigation.npcs.iter().find(|it| *it.1 == npc).map(|it| *it.0);
    let Some(who) = who.filter(|_| !investigation.read_by.is_empty() && !investigation.inquiry.is_closed())
    else {
        return;
    };
    let finding = investigation.inquiry.break_lie(mystery, who);
    words::finding(reply, &finding);
    let opened = finding.opened;
    table.is_final = true;
    moves::move_on(table, case, Span::NONE, &opened, reply);
}
