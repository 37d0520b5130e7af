//! This module records who has used the bot in which channel, and decides from that who may be told
//! what happened there.
//!
//! The bot cannot see who may read a channel, so it retells a step only to people who have used the
//! bot in the same place. A place is a channel with its public threads, or a private thread.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Campaign, secrets::Audience};
use crate::{
    ids::{ChannelId, InteractionId, UserId},
    limit::is_default,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChannelKind {
    /// This is an ordinary channel. It is also the default for a channel from an older journal,
    /// whose kind is not known yet.
    #[default]
    Channel,
    /// This is a public thread or a forum post. It counts as part of its parent channel, whose id
    /// it holds.
    Thread(ChannelId),
    /// A private thread is a separate place from its parent channel, whose id it holds.
    PrivateThread(ChannelId),
}

/// This is what the campaign knows about one channel or thread. Undo leaves it out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Channel {
    #[serde(skip_serializing_if = "is_default")]
    pub kind: ChannelKind,
    /// If this is set, what happens in the channel may be retold to the whole campaign.
    #[serde(skip_serializing_if = "is_default")]
    pub shared: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub users: BTreeSet<UserId>,
    /// Ordinary messages here and in the channel's threads have counted as posts since this Unix time.
    #[serde(skip_serializing_if = "is_default")]
    pub recorded: Option<i64>,
    /// Each of these users has had a recap of the channel up to this step.
    #[serde(skip_serializing_if = "is_default")]
    pub read: BTreeMap<UserId, InteractionId>,
    /// The channel is known only from an imported history, so it may be on another server.
    #[serde(skip_serializing_if = "is_default")]
    pub imported: bool,
}

/// A listener is the person or group to whom the bot would retell a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listener {
    Gm,
    User(UserId),
    /// The listener is whoever reads a public reply in the given channel, or in any channel if it
    /// is `None`.
    ReadersOf(Option<ChannelId>),
    /// The listener is every current player, as when a chronicle is shared among them.
    AllPlayers,
}

impl Campaign {
    /// Returns whether a listener may be told what happened in a channel. Everything that retells a
    /// step goes through this function.
    pub fn may_retell(&self, listener: Listener, channel: ChannelId) -> bool {
        let place = self.effective_channel(channel);
        let unknown = Channel::default();
        let Channel {
            kind,
            shared,
            users,
            ..
        } = self.channels.get(&place).unwrap_or(&unknown);
        // An imported history names its users by their placeholders.
        let has_used = |user: UserId| {
            users.contains(&user)
                || (users.last().is_some_and(|it| it.is_placeholder())
                    && users.contains(&user.placeholder()))
        };
        let has_every_player = || {
            let played = self
                .cast()
                .filter(|it| !self.rights.is_player_removed(it))
                .filter_map(|it| it.player);
            let mut players = played
                .filter(|user| !user.is_placeholder() && !self.rights.gms.contains(user))
                .peekable();
            players.peek().is_some() && players.all(has_used)
        };
        *shared
            || match listener {
                Listener::Gm => true,
                Listener::User(user) => has_used(user) || self.rights.gms.contains(&user),
                Listener::ReadersOf(Some(here)) if self.effective_channel(here) == place => true,
                Listener::ReadersOf(_) => *kind == ChannelKind::Channel && has_every_player(),
                Listener::AllPlayers => has_every_player(),
            }
    }

    /// Applies [`Self::may_retell`] to the audience of a reply to the current command.
    pub fn may_tell(&self, audience: Audience, channel: ChannelId) -> bool {
        self.may_retell(self.listener(audience), channel)
    }

    pub fn listener(&self, audience: Audience) -> Listener {
        let visit = self.visit.as_ref();
        match (audience, visit.and_then(|it| it.user)) {
            (Audience::User(user), _) => Listener::User(user),
            (Audience::Gms, _) if !self.rights.is_open_table() => Listener::Gm,
            // With no GM, the Manage Server permission lets a user see a case's secrets. It must
            // not also reveal private threads, so the user is treated as an ordinary listener.
            (Audience::Gms, Some(user)) => Listener::User(user),
            _ => Listener::ReadersOf(visit.map(|it| it.channel)),
        }
    }

    /// Returns the channel whose users and `shared` flag apply: the parent of a public thread, and
    /// otherwise the channel itself.
    pub fn effective_channel(&self, channel: ChannelId) -> ChannelId {
        match self.channels.get(&channel).map(|it| it.kind) {
            Some(ChannelKind::Thread(parent)) => parent,
            _ => channel,
        }
    }

    /// Returns the place that a channel belongs to, or `None` if what happens there is open to the
    /// whole table.
    pub fn private_place(&self, channel: ChannelId) -> Option<ChannelId> {
        (!self.may_retell(Listener::ReadersOf(None), channel))
            .then(|| self.effective_channel(channel))
    }

    /// Picks a channel in which a message will reach the whole table. It tries `from`, then the
    /// parent of a private thread, then the shared channels.
    pub fn channel_for_the_table(&self, from: ChannelId) -> Option<ChannelId> {
        let parent = match self.channels.get(&from).map(|it| it.kind) {
            Some(ChannelKind::PrivateThread(parent)) => Some(parent),
            _ => None,
        };
        let mut likeliest = [from]
            .into_iter()
            .chain(parent)
            .chain(self.shared_channels());
        likeliest.find(|&channel| self.private_place(channel).is_none())
    }

    /// Returns whether the campaign has been played in a channel on this server. The bot must not post
    /// to any other channel that an imported file names.
    pub fn can_post_in(&self, channel: ChannelId) -> bool {
        self.channels.get(&channel).is_some_and(|it| !it.imported)
    }

    pub fn shared_channels(&self) -> impl Iterator<Item = ChannelId> {
        self.channels
            .iter()
            .filter(|(_, it)| it.shared && !it.imported)
            .map(|(&id, _)| id)
    }

    /// Records that the bot has been used in a channel. The channel in which a campaign begins is
    /// shared.
    pub fn record_use(&mut self, channel: ChannelId, kind: ChannelKind, user: Option<UserId>) {
        let known = self.channels.get(&channel);
        let mut place = match (kind, known) {
            (ChannelKind::Thread(parent), _) => (parent, self.channels.get(&parent)),
            _ => (channel, known),
        };
        let user = user.filter(|&user| self.rights.admits(user));
        let is_listed = |it: &Channel| user.is_none_or(|user| it.users.contains(&user));
        if known.is_some_and(|it| it.kind == kind && !it.imported)
            && place.1.take().is_some_and(is_listed)
        {
            return;
        }
        let place = place.0;
        let is_first = self.channels.is_empty();
        let mut record = self.channels.remove(&channel).unwrap_or_default();
        record.imported = false;
        // An older journal does not say which channels are threads, so the recorded kind may be
        // wrong. When a channel turns out to be a thread, its `shared` flag moves to the parent.
        if record.kind != kind || is_first {
            let was_shared = is_first || std::mem::take(&mut record.shared);
            record.kind = kind;
            match kind {
                ChannelKind::Channel => record.shared = was_shared,
                ChannelKind::Thread(parent) | ChannelKind::PrivateThread(parent) => {
                    let mut outer = self.channels.remove(&parent).unwrap_or_default();
                    outer.shared |= was_shared;
                    if place == parent {
                        outer.users.append(&mut record.users);
                    }
                    self.channels.insert(parent, outer);
                }
            }
        }
        self.channels.insert(channel, record);
        let mut record = self.channels.remove(&place).unwrap_or_default();
        record.users.extend(user);
        record.imported = false;
        self.channels.insert(place, record);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ids::CharacterId, rules::character::Character};

    const TABLE: ChannelId = ChannelId(1);
    const SIDE: ChannelId = ChannelId(2);
    const THREAD: ChannelId = ChannelId(3);
    const ANN: UserId = UserId(10);
    const BOB: UserId = UserId(11);

    fn campaign() -> Campaign {
        let mut campaign = Campaign::default();
        for user in [ANN, BOB] {
            campaign.put_character(Character {
                id: CharacterId(user.0),
                player: Some(user),
                ..Character::default()
            });
        }
        campaign
    }

    #[test]
    fn a_public_thread_counts_as_its_channel_and_a_private_one_does_not() {
        for (kind, is_told) in [
            (ChannelKind::Thread(SIDE), true),
            (ChannelKind::PrivateThread(SIDE), false),
        ] {
            let mut campaign = campaign();
            campaign.record_use(TABLE, ChannelKind::Channel, Some(ANN));
            campaign.record_use(THREAD, kind, Some(ANN));
            assert!(!campaign.may_retell(Listener::User(BOB), THREAD));
            campaign.record_use(SIDE, ChannelKind::Channel, Some(BOB));
            for listener in [
                Listener::User(BOB),
                Listener::AllPlayers,
                Listener::ReadersOf(Some(SIDE)),
            ] {
                assert_eq!(
                    campaign.may_retell(listener, THREAD),
                    is_told,
                    "{listener:?} of {kind:?}"
                );
            }
        }
    }

    #[test]
    fn a_campaign_that_begins_in_a_private_thread_shares_only_the_channel_around_it() {
        // In the second case, an older journal has recorded the thread as an ordinary channel.
        for first_kind in [ChannelKind::PrivateThread(TABLE), ChannelKind::Channel] {
            let mut campaign = campaign();
            campaign.record_use(THREAD, first_kind, Some(ANN));
            campaign.record_use(THREAD, ChannelKind::PrivateThread(TABLE), Some(ANN));
            assert_eq!(Vec::from_iter(campaign.shared_channels()), [TABLE]);
        }
    }
}
