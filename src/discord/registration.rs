//! This module turns the command catalogue into the JSON that registers slash commands with
//! Discord. It does not use poise's builder, which cannot carry bounds and registers choices as
//! indexes.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{
    commands::CATALOG,
    handler::{Command, Parameter, complete::LONGEST_ENTRY, declare::AppsMenu},
    parse::value::ValueKind,
    rules::Rules,
};

const SLASH: u8 = 1;
const ON_A_USER: u8 = 2;
const ON_A_MESSAGE: u8 = 3;
const ENTRY_POINT: u8 = 4;
/// These are the keys that the bot sets on a command, an option or a choice, plus the extra keys of
/// an Entry Point command.
const KEYS: &[&str] = &[
    "type",
    "name",
    "description",
    "options",
    "integration_types",
    "contexts",
    "required",
    "autocomplete",
    "max_length",
    "min_value",
    "max_value",
    "choices",
    "value",
    "handler",
    "nsfw",
    "default_member_permissions",
];

const SUBCOMMAND: u8 = 1;
const STRING: u8 = 3;
const INTEGER: u8 = 4;
const BOOLEAN: u8 = 5;
const USER: u8 = 6;
const ATTACHMENT: u8 = 11;

/// Returns each top-level command name, with either its single command or its subcommands.
pub fn families(rules: Rules) -> Vec<(&'static str, Vec<&'static Command>)> {
    let all: Vec<&Command> = CATALOG
        .all_listed()
        .filter(|it| it.kind.game.is_none_or(|game| rules.plays(game)))
        .collect();
    all.chunk_by(|one, other| one.family() == other.family())
        .filter_map(|family| Some((family.first()?.family(), family.to_vec())))
        .collect()
}

/// This says where the application's settings allow it to be installed.
#[derive(Clone, Copy)]
pub struct Installs {
    pub server: bool,
    pub user: bool,
}

fn commands((installs, rules): (Installs, Rules)) -> Vec<Value> {
    let top_level = |(name, family): (&str, Vec<&Command>)| {
        let (description, options) = match family.as_slice() {
            [only] if only.name == name => (only.description(), options(only)),
            family => (
                CATALOG.family_help(name),
                family.iter().map(|command| subcommand(command)).collect(),
            ),
        };
        // In Discord's numbering, install type 0 is a server and 1 is a user. Context 0 is a
        // server, 1 is a DM with the bot, and 2 is any other DM.
        let (kinds, contexts): (&[u8], &[u8]) = match (
            installs.server,
            installs.user && family.iter().all(|it| it.kind.anywhere),
        ) {
            (true, true) => (&[0, 1], &[0, 1, 2]),
            (false, true) => (&[1], &[0, 1, 2]),
            (true, false) => (&[0], &[0, 1]),
            (false, false) => return None,
        };
        Some(
            json!({ "type": SLASH, "name": name, "description": description, "options": options, "integration_types": kinds, "contexts": contexts }),
        )
    };
    let entry = |(menu, _)| {
        let (kind, name) = match menu {
            AppsMenu::User(name) => (ON_A_USER, name),
            AppsMenu::Message(name) => (ON_A_MESSAGE, name),
        };
        json!({ "type": kind, "name": name, "integration_types": [0], "contexts": [0, 1] })
    };
    families(rules)
        .into_iter()
        .filter_map(top_level)
        .chain(CATALOG.in_menus().filter(|_| installs.server).map(entry))
        .collect()
}

fn listed(commands: &Value) -> impl Iterator<Item = &Value> {
    commands.as_array().into_iter().flatten()
}

/// Returns the list of commands to register, or `None` if the `known` list already matches. The
/// list keeps any Entry Point command, which the bot did not create and must not remove.
pub fn overwrite(known: &Value, offered: (Installs, Rules)) -> Option<Value> {
    let (entry_points, theirs): (Vec<&Value>, _) =
        listed(known).partition(|it| it["type"] == ENTRY_POINT);
    let ours = commands(offered);
    let is_known = |ours: &Value| {
        theirs
            .iter()
            .any(|it| it["name"] == ours["name"] && normalise(it) == normalise(ours))
    };
    let is_unchanged = ours.len() == theirs.len() && ours.iter().all(is_known);
    (!is_unchanged).then(|| {
        ours.into_iter()
            .chain(entry_points.into_iter().map(normalise))
            .collect()
    })
}

/// Reduces a command to the fields worth comparing. Discord adds fields of its own, and leaves out
/// values that are false or empty.
fn normalise(command: &Value) -> Value {
    match command {
        Value::Object(fields) => {
            let is_set = |(key, value): &(&String, &Value)| {
                KEYS.contains(&key.as_str())
                    && ![Value::Null, json!(false), json!([]), json!("")].contains(value)
            };
            Value::Object(
                fields
                    .iter()
                    .filter(is_set)
                    .map(|(key, value)| (key.clone(), normalise(value)))
                    .collect(),
            )
        }
        Value::Array(items) => items.iter().map(normalise).collect(),
        other => other.clone(),
    }
}

/// This holds the ids of the registered commands, by their top-level names.
#[derive(Default)]
pub struct CommandIds(HashMap<String, u64>);

impl CommandIds {
    pub fn of(registered: &Value) -> Self {
        let entry = |it: &Value| {
            Some((
                it["name"].as_str()?.to_owned(),
                it["id"].as_str()?.parse().ok()?,
            ))
        };
        Self(
            listed(registered)
                .filter(|it| it["type"] == SLASH)
                .filter_map(entry)
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns a tappable mention of a command, if the code is a command's name and nothing more.
    pub fn link(&self, code: &str) -> Option<String> {
        let command = CATALOG.listed(code.strip_prefix('/')?)?;
        Some(format!("<{code}:{}>", self.0.get(command.family())?))
    }
}

fn subcommand(command: &Command) -> Value {
    let name = command.name.rsplit(' ').next();
    json!({ "type": SUBCOMMAND, "name": name, "description": command.description(), "options": options(command) })
}

fn options(command: &Command) -> Vec<Value> {
    command.parameters.iter().map(option).collect()
}

fn option(parameter: &Parameter) -> Value {
    let mut option = match parameter.kind {
        ValueKind::Text { longest } => {
            // Discord may submit a suggestion's label in place of its value, so the label has to
            // fit.
            let longest = if parameter.complete.is_some() {
                longest.max(LONGEST_ENTRY)
            } else {
                longest
            };
            json!({ "type": STRING, "max_length": longest, "autocomplete": parameter.complete.is_some() })
        }
        ValueKind::Integer { least, most } => {
            json!({ "type": INTEGER, "min_value": least, "max_value": most })
        }
        ValueKind::Flag => json!({ "type": BOOLEAN }),
        ValueKind::User => json!({ "type": USER }),
        ValueKind::File | ValueKind::Picture => json!({ "type": ATTACHMENT }),
        ValueKind::Choice(choices) => {
            let choices: Vec<Value> = choices()
                .iter()
                .map(|name| json!({ "name": name, "value": name.to_lowercase() }))
                .collect();
            json!({ "type": STRING, "choices": choices })
        }
    };
    option["name"] = parameter.name().into();
    option["description"] = parameter.description().into();
    option["required"] = parameter.required.into();
    option
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::text::utf16_len;

    /// Checks a command or an option against Discord's limits, and returns its share of the 8,000
    /// characters that a command may have.
    fn size(node: &Value) -> usize {
        let name = node["name"].as_str().unwrap();
        let description = node["description"].as_str().unwrap();
        assert!(
            name.len() <= 32 && name.chars().all(|c| c.is_ascii_lowercase() || c == '-'),
            "{name}"
        );
        assert!(
            (1..=100).contains(&utf16_len(description)) && !description.ends_with(": "),
            "{name}: {description:?}"
        );
        let list = |key| node[key].as_array().cloned().unwrap_or_default();
        let options = list("options");
        let choices = list("choices");
        assert!(options.len() <= 25 && choices.len() <= 25, "{name}");
        assert!(
            options.is_sorted_by_key(|option| option["required"] != true),
            "{name}: required options come first"
        );
        assert_eq!(
            options
                .iter()
                .map(|it| it["name"].as_str())
                .collect::<BTreeSet<_>>()
                .len(),
            options.len(),
            "{name}"
        );
        let choices: usize = choices
            .iter()
            .map(|choice| 2 * utf16_len(choice["name"].as_str().unwrap()))
            .sum();
        utf16_len(name) + utf16_len(description) + choices + options.iter().map(size).sum::<usize>()
    }

    #[test]
    fn only_a_command_named_alone_by_the_bot_can_be_tapped() {
        let ids = CommandIds::of(
            &json!([{ "type": 1, "name": "combat", "id": "7" }, { "type": 1, "name": "roll", "id": "8" }]),
        );
        let links = ["/combat start", "/roll", "/roll 2d6", "/combat", "/sheet"]
            .map(|it| ids.link(it).unwrap_or_default());
        assert_eq!(links, ["</combat start:7>", "</roll:8>", "", "", ""]);
    }

    #[test]
    fn the_commands_are_within_discords_limits() {
        let commands = commands((
            Installs {
                server: true,
                user: true,
            },
            Rules::Both,
        ));
        assert!(commands.len() <= 100);
        assert_eq!(
            commands
                .iter()
                .map(|it| it["name"].as_str())
                .collect::<BTreeSet<_>>()
                .len(),
            commands.len()
        );
        assert!(
            commands
                .iter()
                .filter(|it| it["type"] == SLASH)
                .all(|command| size(command) <= 8000)
        );
    }
}
