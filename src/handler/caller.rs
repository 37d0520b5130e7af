//! This module defines the two things that can start a command: a user and a timer.

use super::viewer::Viewer;
use crate::{
    campaign::{Campaign, channels::ChannelKind, secrets::Audience},
    ids::{ChannelId, Home, UserId},
    referee::Mover,
    views::table::waiting::CannotPost,
};

/// This trait gives a `Context` what it needs to know about either a [`Caller`] or a [`Timer`].
pub trait AnyCaller {
    fn home(&self) -> Home;
    fn channel(&self) -> ChannelId;
    /// The time is real time, in Unix seconds.
    fn now(&self) -> i64;
    fn cannot_post(&self) -> Option<CannotPost> {
        None
    }
    /// Returns who the referee should treat as making the move. `playing` says whether the caller
    /// is acting as their own character.
    fn mover(&self, campaign: &Campaign, playing: bool) -> Mover;
    /// Returns a caller for running a player's queued orders, as if that player had typed them in
    /// this channel at this time.
    fn as_player(&self, user: UserId) -> Caller;
}

/// This describes the user who sent a command, and where and when they sent it.
#[derive(Clone, Debug)]
pub struct Caller {
    pub user: UserId,
    pub home: Home,
    pub channel: ChannelId,
    pub channel_kind: ChannelKind,
    pub manages_server: bool,
    pub manages_channels: bool,
    /// This is true if the front end passes ordinary messages on to the bot.
    pub reads_messages: bool,
    /// This is set if the bot can only answer commands here, and cannot post messages of its own.
    pub cannot_post: Option<CannotPost>,
    /// The time is real time, in Unix seconds.
    pub now: i64,
}

impl Caller {
    /// Returns a caller with no permissions, in a channel that is not a thread.
    pub fn new(user: UserId, home: Home, channel: ChannelId, now: i64) -> Self {
        Self {
            user,
            home,
            channel,
            channel_kind: ChannelKind::Channel,
            manages_server: false,
            manages_channels: false,
            reads_messages: false,
            cannot_post: None,
            now,
        }
    }

    /// Returns the channel that contains this thread or forum post, or `None` in an ordinary
    /// channel.
    pub fn parent(&self) -> Option<ChannelId> {
        match self.channel_kind {
            ChannelKind::Channel => None,
            ChannelKind::Thread(parent) | ChannelKind::PrivateThread(parent) => Some(parent),
        }
    }

    /// Returns the channel that decides which campaign is played. A thread uses its parent's.
    pub fn table_channel(&self) -> ChannelId {
        self.parent().unwrap_or(self.channel)
    }

    /// Prepares a copy of the campaign for this caller's command. It records the use of the
    /// channel, and adds what is known only there. An anonymous command does not record the user.
    pub fn enter_channel(&self, campaign: &mut Campaign, is_unsigned: bool) {
        let user = Some(self.user).filter(|_| !is_unsigned);
        user.into_iter()
            .for_each(|user| campaign.claim_imported(user));
        campaign.record_use(self.channel, self.channel_kind, user);
        campaign.enter(self.channel, user);
    }

    /// Returns whether the caller has Manage Server, or is in their own DMs.
    pub fn owns_home(&self) -> bool {
        self.manages_server || self.home == Home::Direct(self.user)
    }
}

impl AnyCaller for Caller {
    fn home(&self) -> Home {
        self.home
    }

    fn cannot_post(&self) -> Option<CannotPost> {
        self.cannot_post
    }

    fn channel(&self) -> ChannelId {
        self.channel
    }

    fn now(&self) -> i64 {
        self.now
    }

    fn mover(&self, campaign: &Campaign, playing: bool) -> Mover {
        Viewer {
            campaign,
            caller: self,
        }
        .mover(playing)
    }

    fn as_player(&self, user: UserId) -> Caller {
        Self {
            channel_kind: self.channel_kind,
            ..Self::new(user, self.home, self.channel, self.now)
        }
    }
}

/// A timer is the caller when a nudge or a deadline falls due. It may move play on as a GM would,
/// but it sees no secrets.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    pub home: Home,
    pub channel: ChannelId,
    pub now: i64,
}

impl AnyCaller for Timer {
    fn home(&self) -> Home {
        self.home
    }

    fn channel(&self) -> ChannelId {
        self.channel
    }

    fn now(&self) -> i64 {
        self.now
    }

    fn mover(&self, _: &Campaign, _: bool) -> Mover {
        Mover {
            channel: self.channel,
            user: None,
            audience: Audience::Nobody,
            is_gm: true,
        }
    }

    fn as_player(&self, user: UserId) -> Caller {
        Caller::new(user, self.home, self.channel, self.now)
    }
}
