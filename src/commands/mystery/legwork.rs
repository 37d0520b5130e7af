//! `/search` and `/question`, and the hours that they take.

use super::{known, moves};
use crate::{
    campaign::{
        decision::{Decision, Stake},
        investigation::Legwork,
    },
    commands::{
        deciding::Rolled,
        prelude::*,
        rolling::{self, RollOptions},
    },
    rules::{
        detective::{
            clock::{Shift, Span},
            knack::Knack,
            point_of_view::Lever,
        },
        mystery::{Approach, Check, Effort, Lead, PersonId, PlaceId},
        trial::Trial,
    },
    views::case::mystery as words,
};

const ACROSS_TOWN: Span = Span::minutes(15);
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
    moves::step(table, &options.r#as, |table, me| search_as(table, me, place, &options))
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
    roll(table, me, legwork, check, &RollOptions::new(&options.modifier, &options.dice), reply)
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
    moves::step(table, &options.r#as, |table, me| question_as(table, me, who, &options))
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
    if let Some(npc) = moves::sheet_of(table, case, who) {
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
        &RollOptions::new(&options.modifier, &options.dice),
        reply,
    )
}

fn roll(
    table: &mut Table,
    me: CharacterId,
    legwork: Legwork,
    check: Check,
    grip: &RollOptions,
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
        moves::impress(table, case, who, me, goodwill);
    }
    table.is_final = true;
    moves::move_on(table, case, time, &next, reply);
    Ok(())
}
