//! The command table as Discord wants it. poise's builder cannot carry bounds, and registers choices as indexes.

use serde_json::{Value, json};

use crate::{
    commands::CATALOG,
    table::{Command, Parameter, ValueKind},
};

const SUBCOMMAND: u8 = 1;
const STRING: u8 = 3;
const INTEGER: u8 = 4;
const BOOLEAN: u8 = 5;
const USER: u8 = 6;
const ATTACHMENT: u8 = 11;

/// Each top-level name, with its one command or its subcommands.
pub fn families() -> Vec<(&'static str, Vec<&'static Command>)> {
    let all: Vec<&Command> = CATALOG.all_listed().collect();
    all.chunk_by(|one, other| one.family() == other.family())
        .filter_map(|family| Some((family.first()?.family(), family.to_vec())))
        .collect()
}

pub fn commands() -> Vec<Value> {
    let top_level = |(name, family): (&str, Vec<&Command>)| {
        let (description, options) = match family.as_slice() {
            [only] if only.name == name => (only.description(), options(only)),
            family => (CATALOG.family_help(name), family.iter().map(|command| subcommand(command)).collect()),
        };
        // Installs are 0 to a server and 1 to a user. Contexts are 0 a server, 1 a DM with the bot, and 2 any other DM.
        let anywhere = family.iter().all(|command| command.kind.anywhere);
        let (installs, contexts) =
            if anywhere { (&[0, 1][..], &[0, 1, 2][..]) } else { (&[0][..], &[0, 1][..]) };
        json!({ "type": 1, "name": name, "description": description, "options": options, "integration_types": installs, "contexts": contexts })
    };
    families().into_iter().map(top_level).collect()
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
            json!({ "type": STRING, "max_length": longest, "autocomplete": parameter.complete.is_some() })
        }
        ValueKind::Integer { least, most } => {
            json!({ "type": INTEGER, "min_value": least, "max_value": most })
        }
        ValueKind::Flag => json!({ "type": BOOLEAN }),
        ValueKind::User => json!({ "type": USER }),
        ValueKind::File => json!({ "type": ATTACHMENT }),
        ValueKind::Choice(choices) => {
            let choices: Vec<Value> =
                choices().iter().map(|name| json!({ "name": name, "value": name.to_lowercase() })).collect();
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
    use crate::text::units;

    /// Checks a command or an option against Discord's limits, and returns its share of the 8,000 characters.
    fn size(node: &Value) -> usize {
        let (name, description) = (node["name"].as_str().unwrap(), node["description"].as_str().unwrap());
        assert!(name.len() <= 32 && name.chars().all(|c| c.is_ascii_lowercase() || c == '-'), "{name}");
        assert!(
            (1..=100).contains(&units(description)) && !description.ends_with(": "),
            "{name}: {description:?}"
        );
        let list = |key| node[key].as_array().cloned().unwrap_or_default();
        let (options, choices) = (list("options"), list("choices"));
        assert!(options.len() <= 25 && choices.len() <= 25, "{name}");
        assert!(
            options.is_sorted_by_key(|option| option["required"] != true),
            "{name}: required options come first"
        );
        assert_eq!(
            options.iter().map(|it| it["name"].as_str()).collect::<BTreeSet<_>>().len(),
            options.len(),
            "{name}"
        );
        let choices: usize = choices.iter().map(|choice| 2 * units(choice["name"].as_str().unwrap())).sum();
        units(name) + units(description) + choices + options.iter().map(size).sum::<usize>()
    }

    #[test]
    fn the_table_is_within_discords_limits() {
        let commands = commands();
        assert!(commands.len() <= 100);
        assert_eq!(
            commands.iter().map(|it| it["name"].as_str()).collect::<BTreeSet<_>>().len(),
            commands.len()
        );
        assert!(commands.iter().all(|command| size(command) <= 8000));
    }
}
