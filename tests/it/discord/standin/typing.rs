//! This module does the job of Discord's client: it turns a typed line into an interaction's data,
//! using the commands that the bot registered. It panics on a line that Discord would not send.

use serde_json::{Value, json};

use super::{
    body::{list, text},
    caller::user,
};

const SUBCOMMAND: u64 = 1;
const GROUP: u64 = 2;
const STRING: u64 = 3;
const INTEGER: u64 = 4;
const BOOLEAN: u64 = 5;
const USER: u64 = 6;
const ATTACHMENT: u64 = 11;

#[track_caller]
pub fn submitted(commands: &[Value], line: &str) -> Value {
    data(commands, line, false)
}

/// Returns the data of an autocomplete request in which the line's last option has the focus.
#[track_caller]
pub fn unfinished(commands: &[Value], line: &str) -> Value {
    data(commands, line, true)
}

#[track_caller]
fn data(commands: &[Value], line: &str, typing: bool) -> Value {
    let mut words = line.trim_start_matches('/').split(' ');
    let mut path = Vec::new();
    let mut offered = commands;
    while path.is_empty()
        || offered
            .iter()
            .any(|it| it["type"] == SUBCOMMAND || it["type"] == GROUP)
    {
        let word = words.next().unwrap_or_default();
        let Some(node) = offered.iter().find(|it| it["name"] == word) else {
            panic!("`{line}` is not a registered command");
        };
        path.push(node);
        offered = list(&node["options"]);
    }
    let given = split_options(offered, words);
    for required in offered
        .iter()
        .filter(|it| it["required"] == true && !typing)
    {
        assert!(
            given.iter().any(|(option, _)| *option == required),
            "`{line}` needs {}",
            required["name"]
        );
    }
    let mut options = Vec::new();
    let mut users = json!({});
    for (at, (option, typed)) in given.iter().enumerate() {
        let focused = typing && at + 1 == given.len();
        assert!(
            !focused || option["autocomplete"] == true,
            "{} does not complete",
            option["name"]
        );
        let value = if focused {
            json!(typed)
        } else {
            value(option, typed)
        };
        if option["type"] == USER {
            users[text(&value)] = user(text(&value).parse().unwrap());
        }
        let mut option = json!({ "name": option["name"], "type": option["type"], "value": value });
        if focused {
            option["focused"] = true.into();
        }
        options.push(option);
    }
    for node in path[1..].iter().rev() {
        options = vec![json!({ "name": node["name"], "type": node["type"], "options": options })];
    }
    json!({ "id": "1", "type": 1, "name": path[0]["name"], "options": options, "resolved": { "users": users } })
}

/// Pairs each option with its text. A value runs up to the next option's name, and text before any
/// name belongs to the first option.
fn split_options<'a>(
    offered: &'a [Value],
    words: impl Iterator<Item = &'a str>,
) -> Vec<(&'a Value, String)> {
    let mut given: Vec<(&Value, String)> = Vec::new();
    for word in words {
        let named = word.split_once(':').and_then(|(name, start)| {
            Some((
                offered.iter().find(|it| it["name"] == name)?,
                start.to_owned(),
            ))
        });
        match (named, given.last_mut()) {
            (Some(named), _) => given.push(named),
            (None, Some((_, typed))) => *typed = format!("{typed} {word}"),
            (None, None) => given.push((
                offered.first().expect("it takes no options"),
                word.to_owned(),
            )),
        }
    }
    given
}

#[track_caller]
fn value(option: &Value, typed: &str) -> Value {
    let name = &option["name"];
    if let choices @ [_, ..] = list(&option["choices"]) {
        let choice = choices
            .iter()
            .find(|it| text(&it["name"]).eq_ignore_ascii_case(typed));
        return choice.unwrap_or_else(|| panic!("{name} has no choice `{typed}`"))["value"].clone();
    }
    let within = |number: i64, least: &str, most: &str| {
        let bounds =
            option[least].as_i64().unwrap_or(i64::MIN)..=option[most].as_i64().unwrap_or(i64::MAX);
        assert!(
            bounds.contains(&number),
            "Discord would not send `{typed}` as {name}"
        );
        number
    };
    match option["type"].as_u64() {
        Some(STRING) => {
            within(typed.chars().count() as i64, "min_length", "max_length");
            typed.into()
        }
        Some(INTEGER) => within(typed.parse().unwrap(), "min_value", "max_value").into(),
        Some(BOOLEAN) => typed.parse::<bool>().unwrap().into(),
        Some(USER) => typed.trim_matches(['<', '@', '>']).into(),
        Some(ATTACHMENT) => typed.into(),
        other => panic!("the stand-in cannot fill in {name}, of type {other:?}"),
    }
}
