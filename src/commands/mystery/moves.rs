//! What every move in a generated case shares: who may make one, the deadline, and the clock moving on.

use super::{board, known, opening};
use crate::{
    campaign::investigation::InPlay,
    commands::{detective::time, prelude::*},
    ids::CaseId,
    rules::{
        detective::clock::{Shift, Span, Time},
        mystery::{Lead, PersonId},
    },
    views::case::mystery as words,
};

const LEADS_OFFERED: usize = 4;

/// Runs a move, once the detective's last roll has stood. Look names up before this: a refusal takes that
/// roll back, and must not list what it found.
pub(super) fn step(
    table: &mut Table,
    named: &Option<Actor>,
    work: impl FnOnce(&mut Table, CharacterId) -> Result,
) -> Result {
    known::open(table.campaign)?;
    let me = table.actor(named)?;
    if is_too_late(table) {
        return Ok(Reply::public().line("There is no time left for that."));
    }
    known::need_detective(table, me)?;
    work(table, me)
}

fn is_too_late(table: &Table) -> bool {
    table.campaign.mystery().is_some_and(|it| table.campaign.clock >= it.investigation.deadline)
}

/// Nobody, if a GM has removed them.
pub(super) fn sheet_of(table: &Table, case: CaseId, who: PersonId) -> Option<CharacterId> {
    table.campaign.in_play(case)?.npc(who).filter(|&npc| table.get(npc).is_ok())
}

/// Players never see Point of View, so this says nothing.
pub(super) fn impress(table: &mut Table, case: CaseId, who: PersonId, me: CharacterId, goodwill: i32) {
    if let Some(npc) = sheet_of(table, case, who).and_then(|npc| table.get_mut(npc).ok()) {
        npc.detective.views.entry(me).or_default().move_by(goodwill);
    }
}

/// Ends a step: the clock moves, and the next leads are offered.
pub(super) fn move_on(table: &mut Table, case: CaseId, time: Span, next: &[Lead], reply: &mut Reply) {
    opening::enlist_witnesses(table, case);
    let news = time::pass_time(table, table.campaign.clock + time);
    let (Some(play), now) = (table.campaign.in_play(case), table.campaign.clock) else { return };
    if time > Span::NONE {
        let spent = format!("That took {}. It is {}.", views::time::span(time), views::time::brief(now));
        reply.say(format!("{spent} {}", words::deadline(now, play)));
    }
    reply.lines.extend(news);
    if !is_too_late(table) {
        board::offer_leads(table, play, next, LEADS_OFFERED, reply);
    }
}

/// When the day shift next starts, if it is not on now and that is in time.
pub(super) fn next_morning(now: Time, play: InPlay) -> Option<Time> {
    Shift::Day.next_start(now).filter(|&then| then < play.investigation.deadline)
}

command! {
    /// Leave the case until the day shift starts
    KnockOff("knock-off", Kind::PLAYER.detective().unlisted()) => knock_off {}
}

fn knock_off(table: &mut Table, _: KnockOff) -> Result {
    let me = table.actor(&None)?;
    known::need_detective(table, me)?;
    let (play, now) = (known::open(table.campaign)?, table.campaign.clock);
    let Some(morning) = next_morning(now, play).filter(|_| !play.investigation.inquiry.is_closed()) else {
        refuse!("There is no waiting for the day shift now. `/case board` shows what there is to do.")
    };
    let case = play.case.id;
    let mut reply = Reply::public().line(format!("**{}** leaves it for the day shift.", table.name(me)));
    move_on(table, case, morning.since(table.campaign.clock).unwrap_or_default(), &[], &mut reply);
    Ok(reply)
}
