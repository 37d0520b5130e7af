//! Who has used the bot where, and so who may be retold what happened there.
//!
//! The bot cannot see who may read a channel. So it retells a step only to people who have used it in that place.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Campaign, secrets::Audience};
use crate::{
    ids::{ChannelId, UserId},
    limit::is_default,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChannelKind {
    /// An ordinary channel, or a place from an older journal whose kind is not known yet.
    #[default]
    Channel,
    /// A public thread or a forum post. It counts as the channel that it is in.
    Thread(ChannelId),
    /// It is a place of its own.
    PrivateThread(ChannelId),
}

/// What the campaign knows of one channel or thread. It is never undone or exported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Channel {
    #[serde(skip_serializing_if = "is_default")]
    pub kind: ChannelKind,
    /// What happens here may be retold to the whole campaign.
    #[serde(skip_serializing_if = "is_default")]
    pub shared: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub users: BTreeSet<UserId>,
}

/// Someone to whom the bot would retell a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listener {
    Gm,
    User(UserId),
    /// Whoever reads a public reply in this channel, or with none in any channel.
    ReadersOf(Option<ChannelId>),
    /// Every current player, as for a chronicle that is passed round.
    AllPlayers,
}

impl Campaign {
    /// The one function that decides who may be told of what happened in a channel.
    pub fn may_retell(&self, listener: Listener, channel: ChannelId) -> bool {
        let place = self.counts_as(channel);
        let unknown = Channel::default();
        let Channel {
            kind,
            shared,
            users,
        } = self.channels.get(&place).unwrap_or(&unknown);
        let has_every_player = || {
            let played = self
                .cast()
                .filter(|it| !self.rights.benches(it))
                .filter_map(|it| it.player);
            let mut players = played
                .filter(|user| !user.is_absent() && !self.rights.gms.contains(user))
                .peekable();
            players.peek().is_some() && players.all(|user| users.contains(&user))
        };
        *shared
            || match listener {
                Listener::Gm => true,
                Listener::User(user) => users.contains(&user) || self.rights.gms.contains(&user),
                Listener::ReadersOf(Some(here)) if self.counts_as(here) == place => true,
                Listener::ReadersOf(_) => *kind == ChannelKind::Channel && has_every_player(),
                Listener::AllPlayers => has_every_player(),
            }
    }

    /// [`Self::may_retell`], for a reply to the command that is being run.
    pub fn may_tell(&self, audience: Audience, channel: ChannelId) -> bool {
        self.may_retell(self.listener(audience), channel)
    }

    pub fn listener(&self, audience: Audience) -> Listener {
        let visit = self.visit.as_ref();
        match (audience, visit.and_then(|it| it.user)) {
            (Audience::User(user), _) => Listener::User(user),
            (Audience::Gms, _) if !self.rights.is_open_table() => Listener::Gm,
            // Manage Server shows a case's secrets where there is no GM, but it lets nobody into a private thread.
            (Audience::Gms, Some(user)) => Listener::User(user),
            _ => Listener::ReadersOf(visit.map(|it| it.channel)),
        }
    }

    /// The place whose users and sharing hold for a channel.
    pub fn counts_as(&self, channel: ChannelId) -> ChannelId {
        match self.channels.get(&channel).map(|it| it.kind) {
            Some(ChannelKind::Thread(parent)) => parent,
            _ => channel,
        }
    }

    /// The place that a channel counts as, if what happens there is not for the whole table.
    pub fn private_place(&self, channel: ChannelId) -> Option<ChannelId> {
        (!self.may_retell(Listener::ReadersOf(None), channel)).then(|| self.counts_as(channel))
    }

    /// Where news from a channel reaches the whole table: that channel, the one that it is in, or a shared one.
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

    pub fn shared_channels(&self) -> impl Iterator<Item = ChannelId> {
        self.channels
            .iter()
            .filter(|(_, it)| it.shared)
            .map(|(&id, _)| id)
    }

    /// Records that the bot has been used in a channel. The channel in which a campaign begins is shared.
    pub fn note_use(&mut self, channel: ChannelId, kind: ChannelKind, user: Option<UserId>) {
        let known = self.channels.get(&channel);
        let mut place = match (kind, known) {
            (ChannelKind::Thread(parent), _) => (parent, self.channels.get(&parent)),
            _ => (channel, known),
        };
        let user = user.filter(|&user| self.rights.admits(user));
        let is_listed = |it: &Channel| user.is_none_or(|user| it.users.contains(&user));
        if known.is_some_and(|it| it.kind == kind) && place.1.take().is_some_and(is_listed) {
            return;
        }
        let place = place.0;
        let is_first = self.channels.is_empty();
        let mut record = self.channels.remove(&channel).unwrap_or_default();
        // An older journal does not say which of its channels are threads, so this may be news.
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
            campaign.keep(Character {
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
            campaign.note_use(TABLE, ChannelKind::Channel, Some(ANN));
            campaign.note_use(THREAD, kind, Some(ANN));
            assert!(!campaign.may_retell(Listener::User(BOB), THREAD));
            campaign.note_use(SIDE, ChannelKind::Channel, Some(BOB));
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
        // The second has met the thread before, in a journal that did not say what it was.
        for first_kind in [ChannelKind::PrivateThread(TABLE), ChannelKind::Channel] {
            let mut campaign = campaign();
            campaign.note_use(THREAD, first_kind, Some(ANN));
            campaign.note_use(THREAD, ChannelKind::PrivateThread(TABLE), Some(ANN));
            assert_eq!(Vec::from_iter(campaign.shared_channels()), [TABLE]);
        }
    }
}
