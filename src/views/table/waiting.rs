//! This module shows whom the table is waiting for, and describes called rolls, nudges and
//! deadlines.

use std::collections::BTreeMap;

use crate::{
    campaign::{
        archive::JournalEntry,
        channels::Listener,
        history::Beat,
        live_card::CardKind,
        timers::{Awaited, TimerKind, Wait},
    },
    card::{self, Span},
    referee::timers::WaitEvent,
    views::{self, prelude::*},
};

pub fn tell(out: &mut EventWriter, event: &WaitEvent) {
    match event {
        WaitEvent::Called { owed, target, .. } => call(out, owed, *target),
        WaitEvent::Reopened(_) => {}
        WaitEvent::Nudged {
            wait,
            users,
            deadline,
        } => {
            users.iter().for_each(|&user| {
                out.reply.ping(
                    Some(user),
                    format!("The table is waiting for {}.", what(wait)),
                )
            });
            if matches!(wait.owed, Awaited::Turn(_)) {
                out.reply.route.kind = Some(CardKind::Fight);
            }
            let nudge = text!("A nudge: {}", describe(out.campaign, wait));
            out.say(dotted([nudge].into_iter().chain(deadline.map(due))));
        }
        WaitEvent::TimeUp(wait) => out.say(text!("Time is up: {}.", describe(out.campaign, wait))),
        WaitEvent::Paused => {
            out.say("Nobody has acted for a whole round, so the timers pause until someone does.")
        }
    }
}

fn call(out: &mut EventWriter, owed: &[(CharacterId, Phrase)], target: Option<CharacterId>) {
    let mut groups = BTreeMap::<&Phrase, Vec<&CharacterId>>::new();
    for (who, roll) in owed {
        groups.entry(roll).or_default().push(who);
        let player = out
            .campaign
            .get(*who)
            .ok()
            .filter(|it| !out.campaign.rights.is_player_removed(it))
            .and_then(|it| it.player);
        out.reply.ping(
            player.filter(|_| player != out.mover.user),
            format!("Roll {roll}."),
        );
    }
    let on = target
        .map(|it| format!(", on {}", out.name(&it)))
        .unwrap_or_default();
    for (roll, rollers) in groups {
        let names = out.names(rollers);
        out.reply
            .show(headline(format!("Roll {roll}{on}")).and([&names]));
        out.reply
            .journal(text!("{}: roll **{}**{}.", names, roll, on));
    }
}

/// This reply is private because Discord shows everyone the options of a command that has a public
/// reply, and the typed difficulty would give away the NPC's Point of View.
pub fn called_in_private(audience: Audience) -> Reply {
    Reply::to(audience).line(
        "The roll is called for. Players see its difficulty, but not the Point of View behind it.",
    )
}

pub fn called_off() -> Reply {
    Reply::public().line("Never mind that roll.")
}

pub fn what(wait: &Wait) -> &'static str {
    match wait.owed {
        Awaited::Decision(_) => "a decision on a roll",
        Awaited::Roll(_) => "a called roll",
        Awaited::Turn(_) => "a turn in the fight",
        Awaited::Ruling(_) => "a ruling from the GM",
        Awaited::Post(_) => "a post",
        Awaited::Consent(..) => "an answer: Resist, Yield or Fade to black",
    }
}

fn describe(campaign: &Campaign, wait: &Wait) -> Line {
    let who = series(
        wait.who.iter().map(|&who| views::name(campaign, who)),
        "and",
    );
    match wait.owed {
        Awaited::Ruling(id) if let Some(ruling) = campaign.rulings.get(&id) => text!(
            "**The GM** · a ruling: {} wants to {}",
            who,
            views::case::ruling::request(campaign, ruling)
        ),
        _ => text!("**{}** · {}", who, what(wait)),
    }
}

fn due(at: i64) -> Line {
    text!("deadline {}", Line::from(Span::Time(at)))
}

pub fn deadline(at: i64) -> Line {
    text!("Deadline {}.", Line::from(Span::Time(at)))
}

/// Returns the Unix time of the deadline for `owed`, if it has one.
pub fn deadline_of(campaign: &Campaign, owed: Awaited) -> Option<i64> {
    campaign.due_at(
        campaign
            .timers
            .watches
            .iter()
            .find(|watch| watch.owed == owed)?,
        TimerKind::Deadline,
    )
}

/// This names the kind of channel in which the bot can answer commands but lacks permission to post
/// messages of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CannotPost {
    Channel,
    Thread,
    PrivateThread,
}

pub fn cannot_post(cannot_post: CannotPost) -> Line {
    let remedy = match cannot_post {
        CannotPost::Channel => "Give me View Channel, Send Messages and Embed Links here",
        CannotPost::Thread => {
            "Give me View Channel, Send Messages in Threads and Embed Links in this thread's channel"
        }
        CannotPost::PrivateThread => {
            "Mention me once in this thread, and give me View Channel, Send Messages in Threads and Embed Links in its channel"
        }
    };
    text!(
        "⚠️ **I cannot post here**, so nudges and deadlines will pass unseen until the next command. {}.",
        remedy
    )
}

/// Reports the steps that the bot could not post when they happened. `summaries` holds their
/// summaries from the journal, oldest first.
pub fn undelivered(summaries: &[Markdown], cannot_post: Option<CannotPost>) -> Reply {
    let mut reply = Reply::public().headed("While I could not post here");
    reply.say_all(
        summaries
            .iter()
            .map(|summary| card::brief::two_lines(&summary.read())),
    );
    reply.small(text!(
        "`/waiting` shows who is up, and `/recap` has everything."
    ));
    reply.say_all(cannot_post.map(self::cannot_post));
    reply
}

pub const NOBODY: &str = "Nobody is being waited for.";

/// Says that a user is away, if they are. It names their character, because the line may be stored.
pub fn away(campaign: &Campaign, user: UserId, now: i64) -> Option<Line> {
    let until = Line::from(Span::Time(campaign.away_until(user, now)?));
    let who = campaign
        .active_character(user)
        .map_or("The GM".to_owned(), |it| format!("{}'s player", it.name));
    Some(text!("{} is away, and expects to be back {}.", who, until))
}

fn row(campaign: &Campaign, (here, now): (ChannelId, i64), wait: &Wait) -> Line {
    let mut parts = vec![describe(campaign, wait)];
    if wait.channel != here {
        parts.push(card::channel(wait.channel));
    }
    parts.extend(deadline_of(campaign, wait.owed).map(due));
    parts.extend(
        campaign
            .users_awaited(wait)
            .into_iter()
            .filter_map(|user| away(campaign, user, now)),
    );
    if campaign.is_unattended(wait.channel) {
        parts.push(text!("timers paused until someone acts"));
    }
    dotted(parts)
}

fn unanswered(campaign: &Campaign, step: &JournalEntry) -> Line {
    let voice = step.beats.iter().find_map(|it| {
        if let Beat::Voice(name) = it {
            Some(name.to_line())
        } else {
            None
        }
    });
    let own = || Some(campaign.active_character(step.by?)?.name.to_line());
    let who = voice
        .or_else(own)
        .map(|name| text!("**{}**", name))
        .or(step.by.map(mention))
        .unwrap_or_default();
    let what = if step.words.is_some() {
        "posted"
    } else {
        "acted"
    };
    text!(
        "{} · {} {} {}, and no GM has since",
        card::channel(step.channel),
        who,
        what,
        Line::from(Span::Time(step.at))
    )
}

/// Returns a row for each thing that play is waiting for, in the channels that the audience may be
/// told about. A row follows for each step in `inbox`, which no GM has answered yet. `here`
/// is the current channel and Unix time.
pub fn rows(
    campaign: &Campaign,
    audience: Audience,
    here: (ChannelId, i64),
    inbox: &[JournalEntry],
) -> Vec<Line> {
    let is_theirs = |&who: &CharacterId| {
        campaign
            .get(who)
            .is_ok_and(|it| it.player.map(Listener::User) == Some(campaign.listener(audience)))
    };
    // A player who is being waited for was pinged in that channel, so they are shown the wait even
    // if they have never used the bot there.
    let is_told = |channel, people: &[CharacterId]| {
        campaign.may_tell(audience, channel) || people.iter().any(is_theirs)
    };
    let waits = campaign.waits();

    waits
        .iter()
        .filter(|wait| is_told(wait.channel, &wait.who))
        .map(|wait| row(campaign, here, wait))
        .chain(
            inbox
                .iter()
                .map(|step| unanswered(campaign, step).to_line()),
        )
        .collect()
}

pub fn marked_read(audience: Audience) -> Reply {
    let mut reply = Reply::to(audience);
    reply.show("Marked as read. A channel comes back when a player next acts in it.");
    reply
}

pub fn told_elsewhere(audience: Audience, channel: ChannelId) -> Reply {
    Reply::to(audience).line(text!(
        "Done. The result is in {}, where the roll was made.",
        card::channel(channel)
    ))
}
