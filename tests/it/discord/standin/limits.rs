//! This module checks the bot's requests against Discord's documented limits. The numbers are not
//! shared with the bot's code, so that a wrong number there fails a test.

use std::{collections::HashSet, ops::RangeInclusive};

use serde_json::Value;

use super::{
    body::{File, list, text},
    message::{all_components, embed_texts, interactive, is_a_card},
};

pub const FILE_BYTES: usize = 10 << 20;
const ROW: u8 = 1;
const BUTTON: u8 = 2;
const MENU: u8 = 3;
const SECTION: u64 = 9;
const TEXT: u64 = 10;
const CONTAINER: u64 = 17;
const LINK_STYLE: u8 = 5;

fn utf16_len(text: &str) -> usize {
    text.encode_utf16().count()
}

/// This type collects a description of each rule that a request breaks.
#[derive(Default)]
pub struct Breaches(pub Vec<String>);

impl Breaches {
    pub fn require(&mut self, holds: bool, rule: &str) {
        self.0.extend((!holds).then(|| rule.to_owned()));
    }

    fn count(&mut self, what: &str, count: usize, allowed: RangeInclusive<usize>) {
        self.require(
            allowed.contains(&count),
            &format!("{what}: {count} is outside {allowed:?}"),
        );
    }

    /// Checks a string's length in UTF-16 units. Text that is only white space has length 0.
    fn length(&mut self, what: &str, value: &Value, allowed: RangeInclusive<usize>) {
        self.count(
            what,
            if text(value).trim().is_empty() {
                0
            } else {
                utf16_len(text(value))
            },
            allowed,
        );
    }

    fn items<'a>(
        &mut self,
        what: &str,
        value: &'a Value,
        allowed: RangeInclusive<usize>,
    ) -> &'a [Value] {
        self.count(what, list(value).len(), allowed);
        list(value)
    }

    fn unique<'a>(&mut self, key: &str, items: impl IntoIterator<Item = &'a Value>) {
        let mut seen = HashSet::new();
        for value in items.into_iter().filter_map(|item| item[key].as_str()) {
            self.require(seen.insert(value), &format!("{key}: `{value}` is repeated"));
        }
    }

    pub fn new_message(&mut self, message: &Value, files: &[File]) {
        let parts =
            list(&message["embeds"]).len() + list(&message["components"]).len() + files.len();
        self.require(
            parts > 0 || !text(&message["content"]).trim().is_empty(),
            "the message is empty",
        );
        self.length("nonce", &message["nonce"], 0..=25);
        self.edit(message, files);
        self.whole_message(message, files);
    }

    /// Checks the rules that apply to a complete message, whether it is new or edited.
    pub fn whole_message(&mut self, message: &Value, files: &[File]) {
        let parts = all_components(message);
        if !is_a_card(message) {
            let rows = self.items("rows", &message["components"], 0..=5);
            return self.require(
                rows.iter().all(|it| it["type"] == ROW),
                "that needs the Components V2 flag",
            );
        }
        let is_mixed =
            !text(&message["content"]).is_empty() || !list(&message["embeds"]).is_empty();
        self.require(!is_mixed, "Components V2 cannot go with content or embeds");
        self.require(
            list(&message["allowed_mentions"]["users"]).is_empty(),
            "that ping would arrive empty",
        );
        self.count("components", parts.len(), 1..=40);
        let texts = || parts.iter().map(|it| text(&it["content"]));
        self.count("all text", texts().map(utf16_len).sum(), 0..=4000);
        self.count("bytes of text", texts().map(str::len).sum(), 0..=10_000);
        for part in &parts {
            match part["type"].as_u64() {
                Some(SECTION) => {
                    self.items("a section's texts", &part["components"], 1..=3);
                    self.require(
                        part["accessory"].is_object(),
                        "a section lacks its button or thumbnail",
                    );
                }
                Some(TEXT) => self.length("text", &part["content"], 1..=usize::MAX),
                Some(CONTAINER) => _ = self.items("container", &part["components"], 1..=usize::MAX),
                _ => {}
            }
        }
        let media = parts.iter().flat_map(|it| {
            list(&it["items"])
                .iter()
                .map(|it| &it["media"])
                .chain([&it["file"]])
        });
        let shown = HashSet::<&str>::from_iter(
            media.filter_map(|it| text(&it["url"]).strip_prefix("attachment://")),
        );
        self.require(
            shown == files.iter().map(|it| it.name.as_str()).collect(),
            "files and components do not match",
        );
    }

    pub fn edit(&mut self, message: &Value, files: &[File]) {
        self.length("content", &message["content"], 0..=2000);
        let mentions = &message["allowed_mentions"];
        self.require(
            mentions.is_object(),
            "allowed_mentions is missing, so any text may ping",
        );
        self.items("allowed_mentions.parse", &mentions["parse"], 0..=0);
        self.items("allowed_mentions.users", &mentions["users"], 0..=100);
        let embeds = self.items("embeds", &message["embeds"], 0..=10);
        self.count(
            "all embeds",
            embeds.iter().flat_map(embed_texts).map(utf16_len).sum(),
            0..=6000,
        );
        embeds.iter().for_each(|embed| self.embed(embed));
        let parts = all_components(message);
        for row in parts.iter().filter(|it| it["type"] == ROW) {
            let has_menu = list(&row["components"])
                .iter()
                .any(|it| it["type"] != BUTTON);
            self.items("row", &row["components"], 1..=if has_menu { 1 } else { 5 });
        }
        interactive(message).for_each(|control| self.control(control));
        self.unique("custom_id", interactive(message));
        self.count("files", files.len(), 0..=10);
        files
            .iter()
            .for_each(|file| self.count("file size", file.bytes.len(), 0..=FILE_BYTES));
        for attachment in list(&message["attachments"]) {
            self.length("alt text", &attachment["description"], 0..=1024);
        }
    }

    fn embed(&mut self, embed: &Value) {
        let pictured = embed["image"].is_object() || embed["thumbnail"].is_object();
        self.require(
            pictured || embed_texts(embed).any(|it| !it.trim().is_empty()),
            "an embed is empty",
        );
        self.length("author", &embed["author"]["name"], 0..=256);
        self.length("title", &embed["title"], 0..=256);
        self.length("description", &embed["description"], 0..=4096);
        self.length("footer", &embed["footer"]["text"], 0..=2048);
        for field in self.items("fields", &embed["fields"], 0..=25) {
            self.length("field name", &field["name"], 1..=256);
            self.length("field value", &field["value"], 1..=1024);
        }
    }

    fn control(&mut self, control: &Value) {
        let is_link = control["type"] == BUTTON && control["style"] == LINK_STYLE;
        self.length(
            "custom_id",
            &control["custom_id"],
            if is_link { 0..=0 } else { 1..=100 },
        );
        if control["type"] == BUTTON {
            self.length(
                "label",
                &control["label"],
                usize::from(control["emoji"].is_null())..=80,
            );
        } else if control["type"] == MENU {
            self.length("placeholder", &control["placeholder"], 0..=150);
            self.unique("value", list(&control["options"]));
            for entry in self.items("menu entries", &control["options"], 1..=25) {
                self.length("entry label", &entry["label"], 1..=100);
                self.length("entry value", &entry["value"], 1..=100);
                self.length("entry description", &entry["description"], 0..=100);
            }
        }
    }

    pub fn emoji(&mut self, emoji: &Value) {
        self.length("emoji name", &emoji["name"], 2..=32);
        let is_plain = text(&emoji["name"])
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
        self.require(
            is_plain,
            "an emoji's name is letters, digits and underscores",
        );
        let png = text(&emoji["image"])
            .strip_prefix("data:image/png;base64,iVBORw0KGg")
            .unwrap_or_default();
        self.count("emoji bytes", png.len() * 3 / 4, 1..=256 << 10);
    }

    pub fn webhook_name(&mut self, name: &Value) {
        self.length("webhook name", name, 1..=80);
        let name = text(name).to_lowercase();
        let reserved = name.contains("clyde")
            || name.contains("discord")
            || name == "everyone"
            || name == "here";
        self.require(!reserved, &format!("`{name}` cannot be a webhook's name"));
    }

    pub fn modal(&mut self, modal: &Value) {
        self.length("modal title", &modal["title"], 1..=45);
        self.length("custom_id", &modal["custom_id"], 1..=100);
        self.items("inputs", &modal["components"], 1..=5);
        self.unique("custom_id", interactive(modal));
        for input in interactive(modal) {
            self.length("custom_id", &input["custom_id"], 1..=100);
            self.length("input label", &input["label"], 1..=45);
            self.length("input value", &input["value"], 0..=4000);
            self.count(
                "max_length",
                input["max_length"].as_u64().unwrap_or(1) as usize,
                1..=4000,
            );
        }
    }

    pub fn choices(&mut self, choices: &Value) {
        for choice in self.items("choices", choices, 0..=25) {
            self.length("choice name", &choice["name"], 1..=100);
            self.length("choice value", &choice["value"], 0..=100);
        }
    }

    pub fn commands(&mut self, commands: &Value) {
        self.unique("name", list(commands));
        for command in self.items("commands", commands, 0..=100) {
            // An entry in the Apps menu has a name in plain case, and nothing else.
            if command["type"] == 2 || command["type"] == 3 {
                self.length("name", &command["name"], 1..=32);
                self.require(
                    command["description"].is_null() && command["options"].is_null(),
                    "a menu entry has a description or options",
                );
                continue;
            }
            let size = self.command_part(command);
            self.count(
                &format!("all of /{}", text(&command["name"])),
                size,
                0..=8000,
            );
        }
    }

    /// Checks a command, subcommand or option. Returns how much it and its children count towards
    /// the command's total length.
    fn command_part(&mut self, part: &Value) -> usize {
        let name = text(&part["name"]);
        let allowed = |c: char| c.is_alphanumeric() && !c.is_uppercase() || "-_'".contains(c);
        self.require(
            name.chars().all(allowed),
            &format!("`{name}` cannot be a name"),
        );
        self.length("name", &part["name"], 1..=32);
        self.length(
            &format!("description of {name}"),
            &part["description"],
            1..=100,
        );
        self.count(
            "max_length",
            part["max_length"].as_u64().unwrap_or(1) as usize,
            1..=6000,
        );
        self.choices(&part["choices"]);
        let choices = list(&part["choices"]);
        let options = self.items("options", &part["options"], 0..=25);
        self.require(
            choices.is_empty() || part["autocomplete"] != true,
            "choices and autocomplete together",
        );
        self.require(
            options.is_sorted_by_key(|it| it["required"] != true),
            "a required option comes late",
        );
        self.unique("name", options);
        let choices = choices
            .iter()
            .flat_map(|choice| [&choice["name"], &choice["value"]]);
        let own: usize = choices
            .chain([&part["name"], &part["description"]])
            .map(text)
            .map(utf16_len)
            .sum();
        own + options
            .iter()
            .map(|option| self.command_part(option))
            .sum::<usize>()
    }
}
