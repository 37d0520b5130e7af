//! This module defines the history in a campaign's export: the steps of its story, and who may be
//! told of each channel in which they were taken. Users appear only as their placeholders.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    campaign::{
        Campaign,
        archive::JournalEntry,
        channels::{Channel, ChannelKind},
        history::HistoryStep,
    },
    ids::{ChannelId, UserId},
    limit::{AtMost, Few},
    text::Name,
};

pub const MOST_STEPS: usize = 90_000;
const MOST_CHANNELS: usize = 10_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    pub channels: AtMost<BTreeMap<ChannelId, Readers>, MOST_CHANNELS>,
    /// The oldest step comes first.
    pub steps: Few<HistoryStep, MOST_STEPS>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Readers {
    kind: ChannelKind,
    shared: bool,
    users: BTreeSet<UserId>,
}

impl History {
    pub fn new(campaign: &Campaign, steps: Vec<JournalEntry>) -> Self {
        let used = steps
            .iter()
            .map(|it| it.channel)
            .chain(campaign.private.iter().map(|it| *it.0));
        let used = BTreeSet::from_iter(used.flat_map(|it| [it, campaign.effective_channel(it)]));
        let readers = |id: ChannelId| {
            let Channel {
                kind,
                shared,
                users,
                ..
            } = campaign.channels.get(&id)?;
            Some((
                id,
                Readers {
                    kind: *kind,
                    shared: *shared,
                    users: users.iter().map(|it| it.placeholder()).collect(),
                },
            ))
        };
        let step = |it: JournalEntry| HistoryStep {
            at: it.at,
            channel: it.channel,
            by: it.by.map(UserId::placeholder),
            command: Name::clipped(&it.command),
            summary: it.summary,
            words: it.words,
            beats: it.beats,
        };
        let mut history = Self::default();
        history.channels.extend(
            used.into_iter()
                .rev()
                .filter_map(readers)
                .take(MOST_CHANNELS),
        );
        history.steps.extend(steps.into_iter().map(step));
        history
    }

    /// Returns the records of the channels, marked as imported.
    pub fn channel_records(&self) -> Vec<(ChannelId, Channel)> {
        let record = |it: &Readers| Channel {
            kind: it.kind,
            shared: it.shared,
            users: it.users.iter().map(|it| it.placeholder()).collect(),
            imported: true,
            ..Channel::default()
        };
        self.channels
            .iter()
            .map(|(&id, it)| (id, record(it)))
            .collect()
    }
}
