//! `/evidence` in a generated case.

use super::{known, moves};
use crate::{
    commands::{detective::clue, prelude::*},
    rules::{
        detective::check::Outcome,
        mystery::{ClueId, Lead, PersonId, Response},
    },
    views::{Menu, case::mystery as words, roll::outcome},
};

pub fn confront(table: &mut Table, clue: ClueId, options: &clue::Evidence) -> Result {
    let who = known::person(table.campaign, known::open(table.campaign)?, &options.against)?;
    moves::step(table, &options.r#as, |table, me| show(table, me, clue, who))
}

fn show(table: &mut Table, me: CharacterId, clue: ClueId, who: PersonId) -> Result {
    let play = known::open(table.campaign)?;
    let case = play.case.id;
    let name = known::name(play, Lead::Question(who));
    let shown = play.board().clue_name(clue).cloned().unwrap_or_default();
    moves::sheet_of(table, case, who).map_or(Ok(()), |npc| table.need_awake(npc))?;
    let mut reply =
        Reply::public().line(format!("**{}** confronts **{name}** with: {shown}.", table.name(me)));

    let (mystery, investigation) = known::investigate(table.campaign, case)?;
    let (answer, finding) =
        investigation.inquiry.confront(mystery, clue, who).map_err(|why| known::refusal(why, &name))?;
    let (result, line) = match answer {
        Response::Breaks => (Outcome::TotalSuccess, "the story falls apart.".to_owned()),
        Response::Rattled(line) => (Outcome::TotalSuccess, line.to_string()),
        Response::Shrugs(line) => (Outcome::TotalFailure, line.to_string()),
    };
    investigation.proofs.extend((answer == Response::Breaks).then_some((who, clue)));
    investigation.last = Some(Lead::Question(who));
    reply.tone = if result.passes() { Tone::Good } else { Tone::Bad };
    reply.say(format!("**{}**: {line}", outcome(result)));
    words::finding(&mut reply, &finding);
    let (time, goodwill, opened) = (finding.time, finding.goodwill, finding.opened);
    moves::impress(table, case, who, me, goodwill);
    table.is_final = true;
    moves::move_on(table, case, time, &opened, &mut reply);
    Ok(reply)
}

command! {
    /// Choose what to show a suspect
    PickEvidence("pick-evidence", Kind::PLAYER.detective().reads().unlisted()) => pick_evidence {
        against: Name,
    }
}

fn pick_evidence(table: &mut Table, PickEvidence { against }: PickEvidence) -> Result {
    let play = known::open(table.campaign)?;
    let who = Lead::Question(known::person(table.campaign, play, &against)?);
    let (board, mut reply) = (play.board(), table.private());
    reply.lines.extend(board.clues.iter().find(|it| it.from == who).map(words::clue));
    reply.say(format!("What do you show **{against}**? The wrong thing costs an hour."));
    let is_suspects = |from: Lead| board.suspects().any(|it| from == Lead::Question(it.0));
    let clues: Vec<_> = board.clues.iter().rev().filter(|it| !is_suspects(it.from)).collect();
    if clues.is_empty() {
        refuse!("You have nothing to show {against} yet. `/search` turns things up.");
    }
    for (at, clues) in clues.chunks(Menu::MOST_ENTRIES).enumerate() {
        let entries = clues.iter().map(|it| {
            let invocation = clue::Evidence { clue: it.name.clone(), against: against.clone(), r#as: None };
            Button::new(format!("Show {}", it.name.as_str()), invocation)
                .hint(it.text.as_str().replace('\n', " "))
                .one_of(0)
        });
        reply.menu(if at == 0 { "Clues" } else { "Older clues" }, entries);
    }
    Ok(reply)
}
