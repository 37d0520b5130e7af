//! This module serves the bot's application object, and stores the commands that the bot registers.

use serde_json::{Value, json};

use super::{
    APPLICATION, Discord, Fault,
    body::list,
    rest::Outcome,
    state::{State, snowflake},
};

const ENTRY_POINT: u8 = 4;

/// Returns the initial application object. Its team and its server have shapes that serenity cannot
/// parse, to check that the bot starts anyway.
pub fn initial() -> Value {
    json!({
        "id": APPLICATION.to_string(),
        "team": { "id": "5", "members": [{ "role": "admin" }] },
        "guild": { "id": "6" },
        "integration_types_config": { "0": {}, "1": {} },
    })
}

impl Discord {
    pub fn set_up_app(&self, key: &str, value: Value) {
        self.shared.lock().application[key] = value;
    }

    /// Adds the Entry Point command that Discord creates when a host turns on Activities.
    pub fn add_entry_point(&self) {
        let launch = json!({ "type": ENTRY_POINT, "name": "launch", "description": "Launch it", "handler": 2 });
        self.shared.lock().commands.push(launch);
    }
}

pub fn register(state: &mut State, commands: &[Value]) -> Outcome {
    let has_entry_point = |commands: &[Value]| commands.iter().any(|it| it["type"] == ENTRY_POINT);
    let mut installs = commands
        .iter()
        .flat_map(|it| list(&it["integration_types"]));
    if has_entry_point(&state.commands) && !has_entry_point(commands) {
        return Err(Fault::EntryPointDropped);
    } else if installs
        .any(|kind| state.application["integration_types_config"][kind.to_string()].is_null())
    {
        return Err(Fault::Malformed);
    }
    state.commands = commands.to_vec();
    registered(state)
}

/// Lists the commands with ids added, default values left out and the order reversed, so that the
/// bot cannot rely on getting back exactly what it sent.
pub fn registered(state: &State) -> Outcome {
    let described = |(command, id): (&Value, u64)| {
        let mut command = without_defaults(command);
        command["id"] = id.to_string().into();
        command["version"] = snowflake().to_string().into();
        command["application_id"] = APPLICATION.to_string().into();
        command["nsfw"] = false.into();
        command["default_member_permissions"] = Value::Null;
        command
    };
    Ok(state
        .commands
        .iter()
        .rev()
        .zip(1_400_000_000_000_000_000..)
        .map(described)
        .collect())
}

fn without_defaults(part: &Value) -> Value {
    match part {
        Value::Array(parts) => parts.iter().map(without_defaults).collect(),
        Value::Object(fields) => {
            let set = fields
                .iter()
                .filter(|(_, value)| **value != false && **value != json!([]));
            Value::Object(
                set.map(|(key, value)| (key.clone(), without_defaults(value)))
                    .collect(),
            )
        }
        other => other.clone(),
    }
}
