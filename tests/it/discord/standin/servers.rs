//! This module keeps track of the servers that the bot is in, and simulates invitations, removals
//! and outages.

use serde_json::{Value, json};

use super::{Discord, Fault, caller::SERVER, rest::Outcome, state::State};

/// Returns a server id that Discord would assign to shard `number % shards`.
pub const fn server(number: u64) -> u64 {
    // 5,040 is divisible by every shard count up to 10.
    ((SERVER >> 22) / 5040 * 5040 + number) << 22
}

pub fn unavailable(server: u64) -> Value {
    json!({ "id": server.to_string(), "unavailable": true })
}

pub fn server_object(server: u64) -> Value {
    let channel = |at: u64| json!({ "id": (server + at).to_string(), "type": 0, "name": format!("room-{at}") });
    json!({
        "id": server.to_string(), "name": "The Precinct", "owner_id": "1", "preferred_locale": "en-GB",
        "joined_at": "2026-08-01T21:00:00Z", "large": false, "member_count": 40,
        "verification_level": 0, "default_message_notifications": 0, "explicit_content_filter": 0, "mfa_level": 0,
        "system_channel_flags": 0, "premium_tier": 0, "nsfw_level": 0, "premium_progress_bar_enabled": false,
        "channels": (1..=30).map(channel).collect::<Value>(),
        "roles": [], "emojis": [], "features": [], "stickers": [], "voice_states": [], "members": [],
        "threads": [], "presences": [], "stage_instances": [], "guild_scheduled_events": [],
    })
}

pub(super) fn look_up(state: &State, id: &str) -> Outcome {
    id.parse()
        .ok()
        .filter(|id| state.gateway.servers.contains(id))
        .map(server_object)
        .ok_or(Fault::ServerGone)
}

/// These methods change the bot's servers and shards. A bot that is not connected learns of a
/// change only from the list of servers that it gets at login.
impl Discord {
    pub fn invite(&self, server: u64) {
        let gateway = &mut self.shared.lock().gateway;
        gateway.servers.insert(server);
        gateway.send_server_event(server, "GUILD_CREATE", &server_object(server));
    }

    pub fn kick(&self, server: u64) {
        let gateway = &mut self.shared.lock().gateway;
        gateway.servers.remove(&server);
        gateway.send_server_event(server, "GUILD_DELETE", &json!({ "id": server.to_string() }));
    }

    pub fn outage(&self, server: u64) {
        self.shared
            .lock()
            .gateway
            .send_server_event(server, "GUILD_DELETE", &unavailable(server));
    }

    pub fn advise_shards(&self, count: u32) {
        self.shared.lock().gateway.shards_advised = count;
    }

    /// Returns the number of each shard that has logged in, with the total that it declared.
    pub fn shards(&self) -> Vec<(u64, u64)> {
        self.shared
            .lock()
            .gateway
            .sessions
            .values()
            .map(|it| (it.shard, it.shards))
            .collect()
    }
}
