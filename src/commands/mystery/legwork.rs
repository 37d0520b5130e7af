//! `/search` and `/question`, and the hours that they take.

use super::{board, known, opening};
use crate::{
    campaign::{
        decision::{Decision, Stake},
        investigation::{InPlay, Legwork},
    },
    commands::{
        deciding::Rolled,
        detective::time,
        prelude::*,
        rolling::{self, Grip},
    },
    ids::CaseId,
    rules::{
        detective::{
            clock::{Shift, Span, Time},
            knack::Knack,
            regard::Lever,
        },
        mystery::{Approach, Check, Effort, Lead, PersonId, PlaceId},
        trial::Trial,
    },
    views::case::mystery as words,
};

const ACROSS_TOWN: Span = Span::minutes(15);
const LEADS_OFFERED: usize = 4;
const SIXES_FOR_SIGHT: usize = 3;

command! {
    /// Search a place in a generated case
    ///
    /// Even a miss finds something, but it takes two hours. The more dice succeed, the more you find and the sooner.
    Search("search", Kind::PLAYER.detective()) => search {
        /// Where
        place: Name => known::places,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn search(table: &mut Table, options: Search) -> Result {
    let place = known::place(known::open(table.campaign)?, &options.place)?;
    step(table, &options.r#as, |table, me| search_as(table, me, place, &options))
}

fn search_as(table: &mut Table, me: CharacterId, place: PlaceId, options: &Search) -> Result {
    let play = known::open(table.campaign)?;
    let (lead, case) = (Lead::Search(place), play.case.id);
    let name = known::name(play, lead);
    let check = play
        .investigation
        .inquiry
        .search_check(play.mystery, place)
        .map_err(|why| known::refusal(why, &name))?;
    let reply = Reply::public().line(format!("**{}** searches **{name}**.", table.name(me)));
    let legwork = Legwork { case, lead, approach: Approach::default() };
    roll(table, me, legwork, check, &Grip::new(&options.modifier, &options.dice), reply)
}

command! {
    /// Question a suspect or a witness in a generated case
    ///
    /// Everyone has one approach that is a Level easier, and their look hints at it. Fear is quickest, and watching is slowest but offends nobody. Even a miss gets their story.
    Question("question", Kind::PLAYER.detective()) => question {
        /// Whom
        who: Name => known::people,
        /// How. Your best skill, unless told
        with: Option<Approach>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn question(table: &mut Table, options: Question) -> Result {
    let who = known::person(table.campaign, known::open(table.campaign)?, &options.who)?;
    step(table, &options.r#as, |table, me| question_as(table, me, who, &options))
}

fn question_as(table: &mut Table, me: CharacterId, who: PersonId, options: &Question) -> Result {
    let (play, sheet) = (known::open(table.campaign)?, &table.get(me)?.detective);
    let best = Approach::ALL.iter().rev().copied().max_by_key(|it| sheet.dice(it.skill()));
    let (approach, lead) = (options.with.or(best).unwrap_or_default(), Lead::Question(who));
    let (name, case, has_badge) = (known::name(play, lead), play.case.id, !sheet.private_investigator);
    let mut check = play
        .investigation
        .inquiry
        .question_check(play.mystery, who, approach)
        .map_err(|why| known::refusal(why, &name))?;
    if let Some(npc) = sheet_of(table, case, who) {
        table.need_awake(npc)?;
        let sheet = &mut table.get_mut(npc)?.detective;
        if let Some(feeling) = sheet.police.filter(|_| has_badge) {
            sheet.views.entry(me).or_default().learn_police(feeling);
        }
        if check.skill.is_social() {
            check.difficulty = sheet.view_of(me).sway(check.difficulty, Lever::Level);
        }
    }
    let reply = Reply::public().line(format!("**{}** questions **{name}**.", table.name(me)));
    roll(
        table,
        me,
        Legwork { case, lead, approach },
        check,
        &Grip::new(&options.modifier, &options.dice),
        reply,
    )
}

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

fn roll(
    table: &mut Table,
    me: CharacterId,
    legwork: Legwork,
    check: Check,
    grip: &Grip,
    mut reply: Reply,
) -> Result {
    let shift = Shift::at(table.campaign.clock);
    let now = check.during(shift, matches!(legwork.lead, Lead::Question(_)));
    reply.lines.extend((now != check).then(|| format!("{shift} shift: one Level harder.")));
    let throw = rolling::throw(table, me, now.skill, grip)?;
    // On a pass a Detective Die would buy only minutes, which is not worth stopping play for each time.
    let has_knack = table
        .get(me)?
        .detective
        .knacks
        .ready()
        .any(|it| it.skill() == now.skill && matches!(it, Knack::ColdRead | Knack::Hunch));
    let foregone = throw.outcome(now.difficulty).passes() && !has_knack;
    let rolled = Rolled::new(Trial::Check(throw, now.difficulty), Stake::Legwork(legwork));
    Rolled { foregone, ..rolled }.resolve(table, &mut reply)?;
    Ok(reply)
}

pub fn conclude(table: &mut Table, decision: &Decision, legwork: &Legwork, reply: &mut Reply) -> Result<()> {
    let (Trial::Check(throw, difficulty), Some(&me)) = (&decision.trial, decision.involved.first()) else {
        return Ok(());
    };
    let Legwork { case, lead, approach } = *legwork;
    let effort = Effort::new(throw.outcome(*difficulty), throw.successes(*difficulty));
    let knacks = table.get(me)?.detective.knacks.clone();
    let is_open = table.campaign.mystery().is_some_and(|it| it.case.id == case);
    let Some((mystery, investigation)) = table.campaign.investigate(case).filter(|_| is_open) else {
        reply.say("The case has closed since that was rolled.");
        return Ok(());
    };
    let inquiry = &mut investigation.inquiry;
    let finding = match lead {
        Lead::Search(place) => inquiry.search(mystery, place, effort),
        Lead::Question(who) => inquiry.question(mystery, who, approach, effort),
    };
    let Ok(mut finding) = finding else {
        reply.say("Somebody else got there first, and there is nothing to add.");
        return Ok(());
    };
    reply.lines.extend((effort == Effort::Miss).then(|| words::slow_going(lead).to_owned()));
    words::finding(reply, &finding);
    if let Lead::Search(place) = lead {
        let uses = |knack: Knack| knacks.has(knack) && throw.skill == Some(knack.skill());
        let sixes = throw.faces.iter().filter(|face| face.pips() == 6).count();
        let extra = match effort {
            Effort::Miss => None,
            _ if uses(Knack::OneDetail) => Some((Knack::OneDetail, inquiry.strip(mystery, place))),
            _ if uses(Knack::DetectivesSight) && sixes >= SIXES_FOR_SIGHT => {
                Some((Knack::DetectivesSight, inquiry.glimpse(mystery, place)))
            }
            _ => None,
        };
        if let Some((knack, extra)) = extra.filter(|(_, extra)| !extra.clues.is_empty()) {
            reply.say(format!("{knack} turns up more."));
            words::finding(reply, &extra);
            finding.more &= inquiry.board(mystery).leads.contains(&lead);
            finding.opened.extend(extra.opened);
        }
    }
    reply.lines.extend(finding.more.then(|| "There is more to be had here, with another try.".to_owned()));
    let travels = investigation.last.replace(lead) != Some(lead);
    let has_shortcut = travels && knacks.has(Knack::CitySleuth);
    reply.lines.extend(has_shortcut.then(|| format!("{}: the trip takes no time.", Knack::CitySleuth)));
    let time = finding.time + if travels && !has_shortcut { ACROSS_TOWN } else { Span::NONE };
    let (goodwill, next) = (finding.goodwill, [vec![lead], finding.opened].concat());
    if let Lead::Question(who) = lead {
        impress(table, case, who, me, goodwill);
    }
    table.is_final = true;
    move_on(table, case, time, &next, reply);
    Ok(())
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
    Some(now.next(Span::hours(Shift::Day.start_hour())))
        .filter(|&then| Shift::at(now) != Shift::Day && then < play.investigation.deadline)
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
