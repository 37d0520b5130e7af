//! This module stores a message that the bot sent, and lets a test read its text and controls as a
//! user would.

use serde_json::{Value, json};

use super::{
    APPLICATION,
    body::{Body, File, list, text},
    caller::user,
    state::snowflake,
};

const EPHEMERAL: u64 = 1 << 6;
const COMPONENTS_V2: u64 = 1 << 15;

#[derive(Clone, Debug)]
pub struct Message {
    pub id: u64,
    pub channel: u64,
    /// Privacy is fixed when the message is created, and no edit changes it.
    pub private: bool,
    /// These users were notified when the message was created. An edit notifies nobody.
    pub pings: Vec<u64>,
    pub files: Vec<File>,
    /// This is the JSON that the bot sent, with every edit applied.
    pub body: Value,
    pub edits: Vec<Value>,
    /// This is the id of the channel webhook that posted the message, if any.
    pub webhook: Option<u64>,
    /// This is the token of the interaction that the message answers, if any.
    pub(super) token: Option<String>,
    /// The message began as a deferral, which Discord shows as "thinking…".
    pub(super) deferred: bool,
}

/// A control is a button, or one entry in a menu.
#[derive(Clone, Debug)]
pub struct Control {
    pub label: String,
    pub custom_id: String,
    /// This is the value of a menu entry, or `None` for a button.
    pub entry: Option<String>,
    pub(super) message: Message,
}

impl Message {
    pub(super) fn new(channel: u64, token: Option<&str>, Body { json: body, files }: Body) -> Self {
        let allowed = list(&body["allowed_mentions"]["users"])
            .iter()
            .filter_map(|id| text(id).parse().ok());
        Self {
            id: snowflake(),
            channel,
            // Only the reply to an interaction can be private.
            private: token.is_some()
                && body["flags"]
                    .as_u64()
                    .is_some_and(|flags| flags & EPHEMERAL != 0),
            pings: allowed
                .filter(|id| text(&body["content"]).contains(&format!("<@{id}>")))
                .collect(),
            files,
            body,
            edits: Vec::new(),
            webhook: None,
            token: token.map(str::to_owned),
            deferred: false,
        }
    }

    pub(super) fn edit(&mut self, Body { json, files }: Body) {
        let was_a_card = is_a_card(&self.body);
        for (key, value) in json.as_object().into_iter().flatten() {
            self.body[key] = value.clone();
        }
        // Discord does not let an edit remove the Components V2 flag.
        if was_a_card {
            self.body["flags"] = COMPONENTS_V2.into();
        }
        if json["attachments"].is_array() {
            self.files.clear();
        }
        self.files.extend(files);
        self.edits.push(json);
    }

    /// Returns whether this is private plain text, which the bot sends only for a refusal or an
    /// error.
    pub fn is_refusal(&self) -> bool {
        self.private && !is_a_card(&self.body) && list(&self.body["embeds"]).is_empty()
    }

    /// Returns the URL of the thumbnail, whether the message uses components or an embed.
    pub fn thumbnail(&self) -> Option<&str> {
        let in_a_card = all_components(&self.body)
            .into_iter()
            .find(|it| it["type"] == 11)
            .map(|it| &it["media"]);
        in_a_card.unwrap_or(&self.body["embeds"][0]["thumbnail"])["url"].as_str()
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.deferred && self.edits.is_empty()
    }

    /// Returns whether this is a deferral that is still empty, or that the bot filled with one word
    /// before sending the real reply as a follow-up.
    pub(super) fn is_placeholder(&self) -> bool {
        self.deferred && self.text().split_whitespace().count() <= 1 && self.files.is_empty()
    }

    /// Returns all the text in the content, embeds and components, with its Markdown intact.
    pub fn markdown(&self) -> String {
        let embeds = list(&self.body["embeds"]).iter().flat_map(embed_texts);
        let displays = all_components(&self.body)
            .into_iter()
            .filter_map(|it| it["content"].as_str());
        Vec::from_iter(
            self.body["content"]
                .as_str()
                .into_iter()
                .chain(embeds)
                .chain(displays),
        )
        .join("\n")
    }

    /// Returns the text without asterisks or backslashes, and with each die emoji as its digit.
    pub fn text(&self) -> String {
        let markdown = self.markdown().replace('\u{a0}', " ");
        let mut dice = markdown.split("<:die_");
        let digit = |piece: &str| piece[..1].to_owned() + piece.split_once('>').unwrap().1;
        let text =
            dice.next().unwrap_or_default().to_owned() + &dice.map(digit).collect::<String>();
        // A command mention such as `</roll:123>` becomes the command's name in backticks.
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

    /// Returns whether the text contains these words, ignoring case and colons. Only whole words
    /// match, so `Stress 1` is not found in `Stress 12`.
    pub fn says(&self, words: &str) -> bool {
        let plain = |text: &str| text.to_lowercase().replace(':', "");
        let text = plain(&self.text());
        let words = plain(words);
        text.match_indices(&words).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + words.len()..].starts_with(char::is_alphanumeric)
        })
    }

    /// Returns every button and every menu entry.
    pub fn controls(&self) -> Vec<Control> {
        let mut controls = Vec::new();
        for component in interactive(&self.body) {
            let control = |label: &Value, entry: Option<&str>| Control {
                label: text(label).to_owned(),
                custom_id: text(&component["custom_id"]).to_owned(),
                entry: entry.map(str::to_owned),
                message: self.clone(),
            };
            match list(&component["options"]) {
                [] => controls.push(control(&component["label"], None)),
                entries => controls.extend(
                    entries
                        .iter()
                        .map(|it| control(&it["label"], it["value"].as_str())),
                ),
            }
        }
        controls
    }

    #[track_caller]
    pub fn button(&self, label: &str) -> Control {
        let found = self
            .controls()
            .into_iter()
            .find(|it| it.label.starts_with(label));
        found.unwrap_or_else(|| panic!("no button or entry is labelled `{label}`"))
    }

    pub fn labels(&self) -> Vec<String> {
        self.controls().into_iter().map(|it| it.label).collect()
    }

    /// Returns the message in the form that Discord's API gives it.
    pub fn payload(&self) -> Value {
        json!({
            "id": self.id.to_string(),
            "channel_id": self.channel.to_string(),
            "type": 0,
            "author": user(self.webhook.unwrap_or(APPLICATION)),
            "webhook_id": self.webhook.or(self.token.as_ref().map(|_| APPLICATION)).map(|id| id.to_string()),
            "timestamp": "2026-08-01T21:00:00Z",
            "flags": if self.private { EPHEMERAL } else { 0 } | if is_a_card(&self.body) { COMPONENTS_V2 } else { 0 },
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

/// Returns the strings in an embed that count towards its size limit.
pub fn embed_texts(embed: &Value) -> impl Iterator<Item = &str> {
    let fields = list(&embed["fields"])
        .iter()
        .flat_map(|field| [&field["name"], &field["value"]]);
    let head = [
        &embed["author"]["name"],
        &embed["title"],
        &embed["description"],
    ];
    head.into_iter()
        .chain(fields)
        .chain([&embed["footer"]["text"]])
        .filter_map(Value::as_str)
}

/// Returns whether the message has the Components V2 flag.
pub fn is_a_card(message: &Value) -> bool {
    message["flags"]
        .as_u64()
        .is_some_and(|flags| flags & COMPONENTS_V2 != 0)
}

/// Returns every component at any depth, from top to bottom.
pub fn all_components(parent: &Value) -> Vec<&Value> {
    let children = list(&parent["components"])
        .iter()
        .chain(parent.get("accessory"));
    children
        .flat_map(|child| [child].into_iter().chain(all_components(child)))
        .collect()
}

/// Returns the interactive components: buttons, menus and a form's inputs.
pub fn interactive(message: &Value) -> impl Iterator<Item = &Value> {
    all_components(message)
        .into_iter()
        .filter(|it| matches!(it["type"].as_u64(), Some(2..=4)))
}
