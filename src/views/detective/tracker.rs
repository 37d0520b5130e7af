//! This module draws a fight's tracker, which shows the turn order and the state of each fighter.
//! The tracker is always drawn from the fight's current state.

use crate::{
    campaign::timers::Awaited,
    card::{Block, BlockKind},
    referee::{counters::InjuryCount, detective::combat::is_decided},
    rules::detective::combat::{Combat, Combatant},
    text::clip,
    views,
    views::{
        character::{condition, sheet},
        prelude::*,
        table::waiting,
    },
};

/// Unless the full tracker is asked for, it lists at most this many standing fighters, starting
/// with the one whose turn it is.
const MOST_BRIEF_ROWS: usize = 8;
const LONGEST_NAME: usize = 32;

pub fn title(campaign: &Campaign, combat: &Combat) -> String {
    match combat.turn.who {
        Some(who) => format!(
            "Round {} · {}'s turn",
            combat.round,
            views::name(campaign, who)
        ),
        None if combat.order.is_empty() => "Combat · nobody is in it yet".to_owned(),
        None => "Combat · nobody can take a turn".to_owned(),
    }
}

pub fn show(campaign: &Campaign, combat: &Combat, audience: Audience, in_full: bool) -> Reply {
    let turn = combat.turn;
    let mut reply = Reply::to(audience);
    reply.show(headline(title(campaign, combat)));
    let fighters = combat
        .order
        .iter()
        .filter_map(|it| Some((it, campaign.get(it.who).ok()?)));
    let (down, mut standing): (Vec<_>, Vec<_>) =
        fighters.partition(|(it, _)| campaign.is_out(it.who));
    let mut more = 0;
    if !in_full && standing.len() > MOST_BRIEF_ROWS {
        let current = standing
            .iter()
            .position(|(it, _)| Some(it.who) == turn.who)
            .unwrap_or(0);
        standing.rotate_left(current);
        more = standing.split_off(MOST_BRIEF_ROWS).len();
    }
    for (place, fighter) in standing {
        reply.show(row(
            campaign,
            place,
            fighter,
            audience,
            Some(place.who) == turn.who,
        ));
        if audience == Audience::Gms && fighter.detective.skills.cost() > 0 {
            reply.show_small(sheet::trained_skills(fighter));
        }
    }
    let briefly = |it: &Character| {
        format!(
            "{} ({})",
            short_name(it),
            if it.dead { "Dead" } else { "Unconscious" }
        )
    };
    let used = match (turn.skill_used, turn.task_done) {
        (true, true) => Some("the skill and the task"),
        (true, false) => Some("the skill"),
        (false, true) => Some("the task"),
        (false, false) => None,
    };
    let notes = [
        (more > 0).then(|| text!("and {} more: `/combat show`", more)),
        (!down.is_empty())
            .then(|| text!("Out: {}", joined(down.iter().map(|it| briefly(it.1)), ", "))),
        used.map(|used| text!("Used this turn: {}", used)),
        waiting::deadline_of(campaign, Awaited::Turn(turn.id)).map(waiting::deadline),
    ];
    notes
        .into_iter()
        .flatten()
        .for_each(|note| reply.show_small(note));
    if is_decided(campaign, combat) {
        reply.show("One side has nobody left standing.");
    }
    reply
}

fn short_name(fighter: &Character) -> String {
    clip(fighter.name.as_str(), LONGEST_NAME)
}

fn row(
    campaign: &Campaign,
    place: &Combatant,
    fighter: &Character,
    audience: Audience,
    is_up: bool,
) -> Line {
    let name = short_name(fighter);
    let injuries = InjuryCount::of(fighter);
    let name = if is_up {
        text!("▸ **{}**", name)
    } else {
        name.to_line()
    };
    let mut parts = match (audience.may_see(Secret::Sheet(fighter)), injuries.count) {
        (true, 0) => vec![text!("{} {}", name, injuries.track())],
        (true, _) => vec![text!("{} {}", name, injuries.track()), injuries.to_line()],
        (false, 0) => vec![name],
        (false, _) => vec![name, text!("hurt")],
    };
    parts.extend(condition::conditions(fighter).iter().map(String::to_line));
    if campaign
        .places
        .values()
        .any(|place| place.hostage_taker() == Some(fighter.id))
    {
        parts.push(text!("behind a hostage"));
    }
    match place.feet_away() {
        0 => {}
        feet => parts.push(text!(
            "{} ft {}",
            feet.abs(),
            if feet > 0 { "away" } else { "closer" }
        )),
    }
    dotted(parts)
}

/// Combines the tracker with `news` of what has just happened. The news goes above the tracker if a
/// new turn has begun, and below it otherwise.
pub fn with_news(mut news: Reply, mut tracker: Reply, is_new_turn: bool) -> Reply {
    let has_news = news.card.shown().next().is_some();
    // A card has only one headline, so any headline in the news becomes ordinary text.
    for block in news
        .card
        .rows
        .iter_mut()
        .flat_map(|row| &mut row.blocks.0)
        .filter(|it| it.kind.is_headline())
    {
        *block = Block {
            kind: BlockKind::Text,
            line: block.clone().inline(),
        };
    }
    if news.card.tone == Tone::Plain {
        news.card.tone = Tone::Mixed;
    }
    let (first, second) = if is_new_turn {
        (&mut news, &mut tracker)
    } else {
        (&mut tracker, &mut news)
    };
    if has_news {
        first.divider();
    }
    first.card.rows.append(&mut second.card.rows);
    news.card.rows = std::mem::take(&mut first.card.rows);
    news
}

pub fn passed(campaign: &Campaign, combat: &Combat) -> Blocks {
    let who = combat
        .turn
        .who
        .map_or("Nobody".to_owned(), |who| views::name(campaign, who));
    small(format!("Round {} · {who} did nothing more.", combat.round))
}
