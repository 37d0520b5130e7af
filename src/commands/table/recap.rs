//! This module handles `/recap`, which retells from the journal what the caller has missed.

use std::collections::BTreeMap;

use super::chronicle;
use crate::{
    campaign::archive::JournalEntry, commands::CATALOG, handler::prelude::*,
    views::retelling::Retelling,
};

vocabulary! {
    pub enum Since {
        Me = "my last action" | "me" | "last",
        Scene = "scene",
        Session = "session",
        Case = "case",
        Start = "everything" | "all" | "start",
        Story = "the story so far" | "story",
    }
}

command! {
    /// Catch up on what you missed, in private
    ///
    /// It covers the shared channels and the places where you have used me, or for a GM every channel. A newcomer gets the story so far. The attached Markdown file has all of it, up to the last 2,000 steps.
    Recap("recap", CommandKind::PLAYER.reads().needing(Needs::Journal)) => recap {
        /// Where to start (default: what you have not read or answered)
        since: Option<Since>,
    }
}

fn purpose(step: &JournalEntry) -> Purpose {
    CATALOG
        .find(&step.command)
        .map_or(Purpose::Play, |it| it.kind.purpose)
}

fn is_public(step: &JournalEntry) -> bool {
    step.audience == Some(Audience::Everyone)
}

/// Returns the index of the journal entry at which the recap starts.
fn start(journal: &[JournalEntry], since: Since, is_seen: impl Fn(&JournalEntry) -> bool) -> usize {
    use Purpose::{EndScene, EndSession, OpenCase, StartScene, StartSession};
    let begins = |it: &JournalEntry| match since {
        Since::Me => it.mine && is_public(it),
        Since::Scene => {
            is_seen(it)
                && matches!(
                    purpose(it),
                    StartScene | EndScene | StartSession | EndSession
                )
        }
        Since::Session => matches!(purpose(it), StartSession | EndSession),
        Since::Case => purpose(it) == OpenCase,
        Since::Start | Since::Story => false,
    };
    // Ending a scene or a session starts the next. If nothing has happened in the new one yet, the
    // recap covers the one that has just ended.
    let last_seen = journal.iter().rposition(|it| is_seen(it) && is_public(it));
    let has_just_ended =
        |&at: &usize| since != Since::Me && matches!(purpose(&journal[at]), EndScene | EndSession);
    let until = last_seen.filter(has_just_ended).unwrap_or(journal.len());
    journal[..until]
        .iter()
        .rposition(begins)
        .map_or(0, |at| at + usize::from(since == Since::Me))
}

fn recap(ctx: &mut Context, Recap { since }: Recap) -> Result {
    let since = since.unwrap_or_default();
    let caller = ctx.caller;
    let audience = ctx.audience();
    let campaign = &*ctx.campaign;
    let is_gm = ctx.viewer().is_gm();
    let Retelling {
        steps,
        last_left_out,
    } = campaign.retell(&[campaign.listener(audience)], &ctx.env.archive.journal);
    let journal = &steps;
    let is_seen = |it: &JournalEntry| {
        it.whispered_to().is_some()
            || it
                .audience
                .is_some_and(|told| told != Audience::Gms || audience == Audience::Gms)
    };
    let from = start(journal, since, is_seen);

    // A user has caught up on a channel as far as their last action there, or their last recap of it.
    let is_caught_up = |it: &JournalEntry| {
        (it.mine && is_public(it))
            || campaign
                .channels
                .get(&it.channel)
                .and_then(|it| it.read.get(&caller.user))
                == Some(&it.interaction)
    };
    let caught_up = BTreeMap::from_iter(
        journal
            .iter()
            .enumerate()
            .filter(|it| is_caught_up(it.1))
            .map(|(at, it)| (it.channel, at)),
    );
    let is_new = |at: usize, it: &JournalEntry| {
        if since == Since::Me {
            caught_up.get(&it.channel).is_none_or(|&last| at > last)
        } else {
            at >= from
        }
    };

    let has_played =
        |it: &JournalEntry| is_caught_up(it) && !(it.mine && purpose(it) == Purpose::Character);
    let is_newcomer = since == Since::Me && !is_gm && !journal.iter().any(has_played);
    let story_until = match since {
        Since::Story => journal.len(),
        _ if is_newcomer && from == 0 && journal.iter().any(JournalEntry::is_of_the_story) => {
            journal.len()
        }
        _ if is_newcomer => from,
        _ => 0,
    };
    let is_told = |it: &&JournalEntry| it.is_of_the_story() && is_public(it);
    let story = Vec::from_iter(journal[..story_until].iter().filter(is_told));
    let is_missed = |&(at, it): &(usize, &JournalEntry)| {
        is_new(at, it) && is_seen(it) && !it.summary.0.is_empty()
    };
    let missed = Vec::from_iter(
        journal
            .iter()
            .enumerate()
            .skip(story_until)
            .filter(is_missed)
            .map(|it| it.1),
    );

    let mut reply = if story.is_empty() && missed.is_empty() {
        let mut reply = views::table::recap::nothing(audience);
        if since == Since::Me {
            reply.offer(Button::new(
                "The whole scene",
                Recap {
                    since: Some(Since::Scene),
                },
            ));
            reply.offer(Button::new(
                "The story so far",
                Recap {
                    since: Some(Since::Story),
                },
            ));
        }
        reply
    } else {
        views::table::recap::show(
            audience,
            campaign,
            (caller.home, caller.channel),
            &story,
            &missed,
        )
    };
    reply.offer_all((!story.is_empty()).then(chronicle::button));
    if last_left_out.is_some_and(|at| at >= from || story_until > 0) {
        reply.small(views::table::recap::LEFT_OUT);
    }
    if since == Since::Me {
        let newest = BTreeMap::from_iter(
            story
                .iter()
                .chain(&missed)
                .map(|it| (it.channel, it.interaction)),
        );
        ctx.record(|it| {
            newest
                .into_iter()
                .for_each(|(channel, step)| it.mark_recapped(caller.user, channel, step))
        });
    }
    ctx.answer(reply)
}
