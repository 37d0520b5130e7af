//! This module describes the user who sends an interaction, where they send it, and what the bot
//! may do there.

use serde_json::{Value, json};

pub const SERVER: u64 = 1_100_000_000_000_000_000;
pub const CHANNEL: u64 = 1_200_000_000_000_000_000;
pub const SAM: Caller = Caller::user(1_300_000_000_000_000_001);
pub const IRIS: Caller = Caller::user(1_300_000_000_000_000_002);

const TEXT_CHANNEL: u8 = 0;
const DIRECT_MESSAGES: u8 = 1;
const PUBLIC_THREAD: u8 = 11;
const MANAGE_CHANNELS_AND_SERVER: u64 = 1 << 4 | 1 << 5;
const PRIVATE_THREAD: u8 = 12;
/// These bits are View Channel, Send Messages, Embed Links and Send Messages in Threads.
const VIEW_AND_SEND: u64 = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 38;
const MANAGE_WEBHOOKS: u64 = 1 << 29;

#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub id: u64,
    pub channel: u64,
    /// This is false when the user runs their own install of the app in a server that the bot is
    /// not in.
    pub bot_is_present: bool,
    pub(super) bot_has_webhooks: bool,
    pub(super) bot_can_post: bool,
    admin: bool,
    pub(super) server: Option<u64>,
    channel_kind: u8,
    parent: Option<u64>,
}

impl Caller {
    /// Returns a member with no special permissions, in the default channel of the default server.
    pub const fn user(id: u64) -> Self {
        Self {
            id,
            channel: CHANNEL,
            bot_is_present: true,
            bot_has_webhooks: false,
            bot_can_post: true,
            admin: false,
            server: Some(SERVER),
            channel_kind: TEXT_CHANNEL,
            parent: None,
        }
    }

    /// Gives the user Manage Server and Manage Channels.
    pub fn admin(self) -> Self {
        Self {
            admin: true,
            ..self
        }
    }

    pub fn in_channel(self, channel: u64) -> Self {
        Self {
            channel,
            channel_kind: TEXT_CHANNEL,
            parent: None,
            ..self
        }
    }

    pub fn in_server(self, server: u64) -> Self {
        Self {
            server: Some(server),
            ..self.in_channel(server + 1)
        }
    }

    /// Moves the user into a public thread of their current channel.
    pub fn in_thread(self, thread: u64) -> Self {
        Self {
            channel: thread,
            channel_kind: PUBLIC_THREAD,
            parent: Some(self.channel),
            ..self
        }
    }

    /// Moves the user into a private thread that the bot has not been added to. Commands work
    /// there, but the bot cannot post.
    pub fn in_private_thread(self, thread: u64) -> Self {
        Self {
            channel_kind: PRIVATE_THREAD,
            bot_can_post: false,
            ..self.in_thread(thread)
        }
    }

    pub fn under_category(self, category: u64) -> Self {
        Self {
            parent: Some(category),
            ..self
        }
    }

    pub fn in_dm(self) -> Self {
        Self {
            server: None,
            channel: self.id + 1_000_000,
            channel_kind: DIRECT_MESSAGES,
            parent: None,
            ..self
        }
    }

    pub fn user_installed(self) -> Self {
        Self {
            bot_is_present: false,
            ..self
        }
    }

    /// Gives the bot Manage Webhooks in the user's channel.
    pub fn with_webhooks(self) -> Self {
        Self {
            bot_has_webhooks: true,
            ..self
        }
    }

    /// Returns the parent channel if the user is in a public thread.
    pub(super) fn thread_parent(self) -> Option<u64> {
        self.parent.filter(|_| self.channel_kind == PUBLIC_THREAD)
    }

    pub fn mention(self) -> String {
        format!("<@{}>", self.id)
    }

    /// Returns the fields of an interaction that describe the user, the channel and the
    /// permissions.
    pub(super) fn fields(self) -> Value {
        let mut fields = json!({
            "channel_id": self.channel.to_string(),
            "channel": {
                "id": self.channel.to_string(),
                "type": self.channel_kind,
                "parent_id": self.parent.map(|parent| parent.to_string()),
            },
            "context": u8::from(self.server.is_none()),
            "app_permissions": (if self.bot_can_post { VIEW_AND_SEND } else { 0 } | if self.bot_has_webhooks { MANAGE_WEBHOOKS } else { 0 }).to_string(),
            "authorizing_integration_owners": if self.bot_is_present {
                json!({ "0": self.server.unwrap_or(0).to_string() })
            } else {
                json!({ "1": self.id.to_string() })
            },
        });
        let Some(server) = self.server else {
            fields["user"] = user(self.id);
            return fields;
        };
        let permissions = VIEW_AND_SEND
            | if self.admin {
                MANAGE_CHANNELS_AND_SERVER
            } else {
                0
            };
        fields["guild_id"] = server.to_string().into();
        fields["member"] = json!({
            "user": user(self.id),
            "permissions": permissions.to_string(),
            "roles": [],
            "flags": 0,
            "deaf": false,
            "mute": false,
        });
        fields
    }
}

pub fn user(id: u64) -> Value {
    json!({ "id": id.to_string(), "username": format!("user{}", id % 10_000), "bot": id == super::APPLICATION })
}
