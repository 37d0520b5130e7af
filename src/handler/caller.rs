//! The two kinds of caller: a user, and a timer.

use super::viewer::Viewer;
use crate::{
    campaign::{Campaign, channels::ChannelKind, secrets::Audience},
    ids::{ChannelId, Home, UserId},
    referee::Mover,
    views::table::waiting::CannotPost,
};

pub trait Calling {
    fn home(&self) -> Home;
    fn channel(&self) -> ChannelId;
    /// Unix seconds.
    fn now(&self) -> i64;
    fn cannot_post(&self) -> Option<CannotPost> {
        None
    }
    /// `playing` is whether they act as their own character.
    fn mover(&self, campaign: &Campaign, playing: bool) -> Mover;
    /// A player who left orders, as if they had typed them here and now.
    fn stand_in(&self, user: UserId) -> Caller;
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub user: UserId,
    pub home: Home,
    pub channel: ChannelId,
    pub channel_kind: ChannelKind,
    pub manages_server: bool,
    pub manages_channels: bool,
    /// Why the bot cannot post here unasked, if it cannot.
    pub cannot_post: Option<CannotPost>,
    /// Unix seconds.
    pub now: i64,
}

impl Caller {
    /// Someone with no permissions, in a channel that is no thread.
    pub fn new(user: UserId, home: Home, channel: ChannelId, now: i64) -> Self {
        Self {
            user,
            home,
            channel,
            channel_kind: ChannelKind::Channel,
            manages_server: false,
            manages_channels: false,
            cannot_post: None,
            now,
        }
    }

    /// The channel that a thread or a forum post is in.
    pub fn parent(&self) -> Option<ChannelId> {
        match self.channel_kind {
            ChannelKind::Channel => None,
            ChannelKind::Thread(parent) | ChannelKind::PrivateThread(parent) => Some(parent),
        }
    }

    /// A thread plays its parent's campaign.
    pub fn table_channel(&self) -> ChannelId {
        self.parent().unwrap_or(self.channel)
    }

    /// Readies a copy of the campaign for a command from this caller, in this place.
    pub fn arrive(&self, campaign: &mut Campaign, is_unsigned: bool) {
        let user = Some(self.user).filter(|_| !is_unsigned);
        user.into_iter()
            .for_each(|user| campaign.welcome_back(user));
        campaign.record_use(self.channel, self.channel_kind, user);
        campaign.enter(self.channel, user);
    }

    /// Has Manage Server, or is in their own DMs.
    pub fn owns_home(&self) -> bool {
        self.manages_server || self.home == Home::Direct(self.user)
    }
}

impl Calling for Caller {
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

    fn stand_in(&self, user: UserId) -> Caller {
        Self {
            channel_kind: self.channel_kind,
            ..Self::new(user, self.home, self.channel, self.now)
        }
    }
}

/// A nudge or a deadline. It moves play on as a GM would, and sees no secret.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    pub home: Home,
    pub channel: ChannelId,
    pub now: i64,
}

impl Calling for Timer {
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

    fn stand_in(&self, user: UserId) -> Caller {
        Caller::new(user, self.home, self.channel, self.now)
    }
}
