//! `/waiting`, and what a nudge or a deadline does.

use crate::{
    campaign::{
        Campaign,
        timers::{Owed, TimerKind, Wait},
    },
    commands::{
        Caller, Done, answer, deciding,
        detective::{combat, tracker},
        general::call,
        paging,
        prelude::*,
    },
    views::timestamp,
};

/// Keeps the timers in step with a change, and says when a new deadline falls.
pub fn wind(campaign: &mut Campaign, caller: &Caller, done: &mut Done) {
    if !caller.is_nobody() && campaign.rights.admits(caller.user) {
        campaign.timers.unattended.remove(&caller.channel);
    }
    let new = campaign.keep_watch(caller.now);
    let deadline = new
        .iter()
        .filter(|watch| watch.channel == caller.channel)
        .find_map(|watch| campaign.rings_at(watch, TimerKind::Deadline));
    if let Some((reply, deadline)) = done.replies.iter_mut().rfind(|reply| !reply.is_private()).zip(deadline)
    {
        reply.say(format!("Deadline {}.", timestamp(deadline)));
    }
}

fn what(owed: Owed) -> &'static str {
    match owed {
        Owed::Decision(_) => "a decision on a roll",
        Owed::Roll(_) => "a called roll",
        Owed::Turn(_) => "a turn in the fight",
    }
}

fn describe(table: &Table, wait: &Wait) -> String {
    format!("**{}** · {}", series(wait.who.iter().map(|&who| table.name(who)), "and"), what(wait.owed))
}

fn offer_buttons(table: &Table, wait: &Wait, reply: &mut Reply) -> Result<()> {
    let mut asked = Reply::public();
    match wait.owed {
        Owed::Decision(id) => {
            let decision = table.campaign.decisions.get(&id);
            decision
                .and_then(|it| Some(answer::ask(table, id, it, &it.choice(table.campaign)?, &mut asked)))
                .transpose()?;
        }
        Owed::Roll(id) => asked.buttons.extend(call::buttons(id)),
        Owed::Turn(_) => tracker::moves(table, &mut asked),
    }
    reply.buttons.extend(asked.buttons);
    Ok(())
}

command! {
    /// See who owes a turn, a decision or a roll
    ///
    /// A GM turns on reminders with `/campaign set setting:nudge value:12h`, and deadlines with `setting:deadline`.
    Waiting("waiting", Kind::PLAYER.reads()) => waiting {
        page: Option<Page>,
    }
}

fn waiting(table: &mut Table, Waiting { page }: Waiting) -> Result {
    let (campaign, channel, mut reply) = (&*table.campaign, table.caller.channel, table.private());
    let waits = campaign.waits();
    let row = |wait: &Wait| {
        let watch = campaign.timers.watches.iter().find(|watch| watch.owed == wait.owed);
        let deadline = watch
            .and_then(|watch| campaign.rings_at(watch, TimerKind::Deadline))
            .map(|at| format!("deadline {}", timestamp(at)));
        let paused = campaign.is_paused(wait.channel).then(|| "timers paused until someone acts".to_owned());
        dotted(
            [
                Some(describe(table, wait)),
                (wait.channel != channel).then(|| views::channel(wait.channel)),
                deadline,
                paused,
            ]
            .into_iter()
            .flatten(),
        )
    };
    reply.lines.extend(waits.is_empty().then(|| "Nobody is being waited for.".to_owned()));
    paging::show(&mut reply, waits.iter().map(row).collect(), &page, |page| Waiting { page });
    let is_mine = |wait: &&Wait| {
        wait.channel == channel
            && wait
                .who
                .iter()
                .any(|&who| table.get(who).is_ok_and(|it| table.viewer().plays(it) || table.viewer().is_gm()))
    };
    waits.iter().find(is_mine).map(|wait| offer_buttons(table, wait, &mut reply)).transpose()?;
    Ok(reply)
}

command! {
    /// Ring the nudge or the deadline that is due
    Ring("timer", Kind::ANYONE.unlisted()) => ring {}
}

fn ring(table: &mut Table, _: Ring) -> Result {
    // The serial is part of a timer's id, so each ring has to move it.
    table.campaign.serial += 1;
    let (now, mut reply) = (table.caller.now, Reply::public());
    let due =
        table.campaign.next_timer().filter(|(at, watch)| *at <= now && watch.channel == table.caller.channel);
    let Some((watch, wait)) = due.and_then(|(_, watch)| {
        Some((watch, table.campaign.waits().into_iter().find(|it| it.owed == watch.owed)?))
    }) else {
        return Ok(reply);
    };
    let deadline = table.campaign.rings_at(&watch, TimerKind::Deadline);
    if deadline.is_none_or(|at| at > now) {
        table
            .campaign
            .timers
            .watches
            .iter_mut()
            .filter(|it| it.owed == watch.owed)
            .for_each(|it| it.nudged = true);
        return nudge(table, &wait, deadline);
    }
    reply.say(format!("Time is up: {}.", describe(table, &wait)));
    match wait.owed {
        Owed::Decision(id) => {
            let decision = table.campaign.decisions.get(&id).cloned();
            deciding::settle(table, |it| Some(it) == decision.as_ref())?;
            let settled = std::mem::take(&mut table.settled);
            reply = Reply { lines: [reply.lines, settled.lines].concat(), ..settled };
        }
        Owed::Roll(id) => {
            for who in wait.who {
                // Someone who cannot roll any more owes nothing.
                let rolled = call::roll_owed(table, id, who).unwrap_or_default();
                reply.lines.extend(rolled.lines);
                reply.buttons.extend(rolled.buttons);
            }
            table.campaign.called_rolls.remove(&id);
        }
        Owed::Turn(_) => {
            *table.campaign.timers.unattended.entry(wait.channel).or_default() += 1;
            combat::pass_turn(table, &mut reply)?;
            reply.lines.extend(table.campaign.is_paused(wait.channel).then(|| {
                "Nobody has acted for a whole round, so the timers pause until someone does.".to_owned()
            }));
        }
    }
    Ok(reply)
}

fn nudge(table: &Table, wait: &Wait, deadline: Option<i64>) -> Result {
    let (campaign, mut reply) = (&*table.campaign, Reply::public());
    for character in wait.who.iter().filter_map(|&who| table.get(who).ok()) {
        let user = campaign.voice_of(character);
        reply.ping(user.filter(|user| campaign.seats.get(user).is_none_or(|seat| !seat.no_nudges)));
    }
    if reply.pings.is_empty() {
        return Ok(table.private());
    }
    reply.say(dotted(
        [format!("A nudge: {}", describe(table, wait))]
            .into_iter()
            .chain(deadline.map(|at| format!("deadline {}", timestamp(at)))),
    ));
    offer_buttons(table, wait, &mut reply)?;
    Ok(reply)
}
