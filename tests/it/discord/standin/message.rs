//! A message that the bot sent, as a reader sees it.

use serde_json::{Value, json};

use super::{
    APPLICATION,
    body::{Body, File, list, text},
    caller::user,
    state::snowflake,
};

const EPHEMERAL: u64 = 1 << 6;

#[derive(Clone, Debug)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    /// Fixed when the message is made: no edit changes it.
    pub private: bool,
    /// Who was notified. An edit notifies nobody.
    pub pings: Vec<u64>,
    pub files: Vec<File>,
    /// What was sent, with the edits applied.
    pub body: Value,
    pub edits: Vec<Value>,
    /// The channel's webhook that posted it.
    pub webhook: Option<u64>,
    /// The interaction that it answers.
    pub(super) token: Option<String>,
    /// Whether it began as "thinking…".
    pub(super) deferred: bool,
}

/// A button, or an entry in a menu.
#[derive(Clone, Debug)]
pub struct Control {
    pub label: String,
    pub custom_id: String,
    /// A menu entry's value.
    pub entry: Option<String>,
    pub disabled: bool,
    pub(super) message: Message,
}

impl Message {
    pub(super) fn new(channel: u64, token: Option<&str>, Body { json: body, files }: Body) -> Self {
        let allowed = list(&body["allowed_mentions"]["users"]).iter().filter_map(|id| text(id).parse().ok());
        Self {
            id: snowflake(),
            channel,
            // Only the reply to an interaction can be private.
            private: token.is_some() && body["flags"].as_u64().is_some_and(|flags| flags & EPHEMERAL != 0),
            pings: allowed.filter(|id| text(&body["content"]).contains(&format!("<@{id}>"))).collect(),
            files,
            body,
            edits: Vec::new(),
            webhook: None,
            token: token.map(str::to_owned),
            deferred: false,
        }
    }

    pub(super) fn edit(&mut self, Body { json, files }: Body) {
        for (key, value) in json.as_object().into_iter().flatten() {
            self.body[key] = value.clone();
        }
        self.files.extend(files);
        self.edits.push(json);
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.deferred && self.edits.is_empty()
    }

    /// A deferral that is empty, or was filled with one word to make way for a follow-up.
    pub(super) fn is_placeholder(&self) -> bool {
        self.deferred && self.text().split_whitespace().count() <= 1 && self.files.is_empty()
    }

    /// The content and the embeds, without bold type or escapes.
    pub fn text(&self) -> String {
        let embeds = list(&self.body["embeds"]).iter().flat_map(embed_texts);
        let parts: Vec<&str> = [text(&self.body["content"])].into_iter().chain(embeds).collect();
        let text = parts.join("\n");
        // A command that can be tapped reads as its name.
        let named = |piece: &str| match piece
            .split_once('>')
            .and_then(|(tag, rest)| Some((tag.split_once(':')?.0, rest)))
        {
            Some((name, rest)) => format!("`/{name}`{rest}"),
            None => format!("</{piece}"),
        };
        let mut pieces = text.split("</");
        (pieces.next().unwrap_or_default().to_owned() + &pieces.map(named).collect::<String>())
            .replace(['*', '\\'], "")
    }

    /// Whole words, so that `Stress 1` is not found in `Stress 12`.
    pub fn says(&self, words: &str) -> bool {
        let plain = |text: &str| text.to_lowercase().replace(':', "");
        let (text, words) = (plain(&self.text()), plain(words));
        text.match_indices(&words).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + words.len()..].starts_with(char::is_alphanumeric)
        })
    }

    /// Every button and every menu entry.
    pub fn controls(&self) -> Vec<Control> {
        let mut controls = Vec::new();
        for component in components(&self.body) {
            let control = |label: &Value, entry: Option<&str>| Control {
                label: text(label).to_owned(),
                custom_id: text(&component["custom_id"]).to_owned(),
                entry: entry.map(str::to_owned),
                disabled: component["disabled"] == true,
                message: self.clone(),
            };
            match list(&component["options"]) {
                [] => controls.push(control(&component["label"], None)),
                entries => {
                    controls.extend(entries.iter().map(|it| control(&it["label"], it["value"].as_str())))
                }
            }
        }
        controls
    }

    #[track_caller]
    pub fn button(&self, label: &str) -> Control {
        let found = self.controls().into_iter().find(|it| it.entry.is_none() && it.label.starts_with(label));
        found.unwrap_or_else(|| panic!("no button is labelled `{label}`"))
    }

    /// Discord's message object.
    pub(super) fn payload(&self) -> Value {
        json!({
            "id": self.id.to_string(),
            "channel_id": self.channel.to_string(),
            "type": 0,
            "author": user(self.webhook.unwrap_or(APPLICATION)),
            "webhook_id": self.webhook.or(self.token.as_ref().map(|_| APPLICATION)).map(|id| id.to_string()),
            "timestamp": "2026-08-01T21:00:00Z",
            "flags": if self.private { EPHEMERAL } else { 0 },
            "content": text(&self.body["content"]),
            "embeds": list(&self.body["embeds"]),
            "components": list(&self.body["components"]),
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": false,
            "pinned": false,
            "tts": false,
        })
    }
}

/// The parts of an embed that count towards its size.
pub fn embed_texts(embed: &Value) -> impl Iterator<Item = &str> {
    let fields = list(&embed["fields"]).iter().flat_map(|field| [&field["name"], &field["value"]]);
    let head = [&embed["author"]["name"], &embed["title"], &embed["description"]];
    head.into_iter().chain(fields).chain([&embed["footer"]["text"]]).filter_map(Value::as_str)
}

pub fn components(message: &Value) -> impl Iterator<Item = &Value> {
    list(&message["components"]).iter().flat_map(|row| list(&row["components"]))
}
