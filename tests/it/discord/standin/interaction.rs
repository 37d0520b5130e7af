//! This module builds interactions in the form that Discord sends them to the bot.

use serde_json::{Value, json};

use super::{APPLICATION, Caller, Control, limits, state::snowflake};

pub const COMMAND: u64 = 2;
pub const COMPONENT: u64 = 3;
pub const AUTOCOMPLETE: u64 = 4;
pub const FORM: u64 = 5;

pub struct Interaction {
    pub caller: Caller,
    /// The payload is public so that a test can corrupt it.
    pub payload: Value,
}

impl Interaction {
    fn new(kind: u64, caller: Caller, data: Value) -> Self {
        let id = snowflake();
        let mut payload = caller.fields();
        payload["id"] = id.to_string().into();
        payload["token"] = format!("reply-to-{id}").into();
        payload["application_id"] = APPLICATION.to_string().into();
        payload["type"] = kind.into();
        payload["data"] = data;
        payload["version"] = 1.into();
        payload["locale"] = "en-GB".into();
        payload["entitlements"] = json!([]);
        payload["attachment_size_limit"] = limits::FILE_BYTES.into();
        Self { caller, payload }
    }

    pub(super) fn command(caller: Caller, data: Value) -> Self {
        Self::new(COMMAND, caller, data)
    }

    pub(super) fn autocomplete(caller: Caller, data: Value) -> Self {
        Self::new(AUTOCOMPLETE, caller, data)
    }

    /// Builds a command without checking that it is registered, as a client with an outdated list
    /// might.
    pub fn stale_command(caller: Caller, name: &str, subcommand: Option<&str>) -> Self {
        let options = Vec::from_iter(
            subcommand.map(|name| json!({ "type": 1, "name": name, "options": [] })),
        );
        Self::command(
            caller,
            json!({ "id": "1", "type": 1, "name": name, "options": options }),
        )
    }

    /// Builds a press from a client that still shows the message as it was when the control was
    /// found.
    pub fn press(caller: Caller, control: &Control) -> Self {
        assert_eq!(
            caller.channel, control.message.channel,
            "that control is in another channel"
        );
        let data = match &control.entry {
            Some(value) => {
                json!({ "component_type": 3, "custom_id": control.custom_id, "values": [value] })
            }
            None => json!({ "component_type": 2, "custom_id": control.custom_id }),
        };
        let mut press = Self::new(COMPONENT, caller, data);
        press.payload["message"] = control.message.payload();
        press
    }

    /// Builds a submitted modal from each input's `custom_id` and text.
    pub fn form(caller: Caller, custom_id: &str, inputs: &[(&str, &str)]) -> Self {
        let row = |(id, text): &(&str, &str)| json!({ "type": 1, "components": [{ "type": 4, "custom_id": id, "value": text }] });
        let rows: Vec<Value> = inputs.iter().map(row).collect();
        Self::new(
            FORM,
            caller,
            json!({ "custom_id": custom_id, "components": rows }),
        )
    }

    pub fn id(&self) -> &str {
        self.payload["id"].as_str().unwrap()
    }

    pub(super) fn token(&self) -> String {
        self.payload["token"].as_str().unwrap().to_owned()
    }
}
