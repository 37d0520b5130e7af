//! This module sends the events for users' ordinary messages, and uses the Apps menu on a message.

use serde_json::{Value, json};

use super::{Answer, Caller, Discord, Interaction, caller::user, state::snowflake};

impl Caller {
    /// Returns a new message from this user, in the form that Discord gives it.
    pub fn writes(self, text: &str) -> Value {
        json!({ "id": snowflake().to_string(), "channel_id": self.channel.to_string(), "guild_id": self.server.map(|it| it.to_string()),
    "author": user(self.id), "content": text, "type": 0, "timestamp": "2126-01-01T00:00:00Z", "tts": false, "pinned": false,
    "mention_everyone": false, "mentions": [], "mention_roles": [], "attachments": [], "embeds": [] })
    }
}

impl Discord {
    /// Sends an event such as `MESSAGE_CREATE`, whatever intents the bot has asked for.
    pub fn message_event(&self, name: &str, message: &Value) {
        let server = message["guild_id"].as_str().unwrap().parse().unwrap();
        self.shared
            .lock()
            .gateway
            .session_of(server)
            .unwrap()
            .event(name, message);
    }

    /// Picks an entry in a message's Apps menu. Panics unless the bot has registered that entry.
    #[track_caller]
    pub fn on_message(&self, caller: Caller, entry: &str, message: &Value) -> Answer {
        assert!(
            self.commands()
                .iter()
                .any(|it| it["type"] == 3 && it["name"] == entry)
        );
        let id = message["id"].as_str().unwrap();
        let data = json!({ "id": "1", "type": 3, "name": entry, "target_id": id, "resolved": { "messages": { id: message } } });
        self.send(&Interaction::command(caller, data)).wait()
    }

    /// Starts a bot that is set to read messages, and whose application may.
    pub fn reading_messages() -> Self {
        let mut discord = Self::without_bot();
        discord.set_up_app("flags", (1 << 19).into());
        discord.bot.variables.insert("NOIR_READ_MESSAGES", "true");
        discord.connect();
        discord
    }
}
