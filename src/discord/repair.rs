//! This module recovers interactions that serenity cannot parse. serenity rejects a whole
//! interaction if any field is unexpected, such as a null in a profile. The JSON is therefore cut
//! down to the fields that the bot reads, and parsed again.

use serde_json::{Value, json};
use serenity::all::Interaction;

/// Copies the `kept` fields of `original` into `blanks`, which holds placeholders for the other
/// fields that serenity requires.
fn keep_fields(original: &Value, kept: &[&str], mut blanks: Value) -> Value {
    for &key in kept.iter().filter(|&&key| !original[key].is_null()) {
        blanks[key] = original[key].clone();
    }
    blanks
}

fn user(original: &Value) -> Value {
    keep_fields(
        original,
        &["id", "username", "bot"],
        json!({ "username": "" }),
    )
}

fn member(original: &Value) -> Value {
    let blanks = json!({ "user": user(&original["user"]), "roles": [], "flags": 0, "deaf": false, "mute": false });
    keep_fields(original, &["permissions"], blanks)
}

fn channel(original: &Value) -> Value {
    keep_fields(original, &["id", "type", "parent_id"], json!({}))
}

fn message(original: &Value) -> Value {
    let blanks = json!({
        "author": user(&original["author"]), "type": 0, "content": "", "timestamp": "2015-01-01T00:00:00Z",
        "tts": false, "pinned": false, "mention_everyone": false,
        "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
    });
    keep_fields(
        original,
        &[
            "id",
            "channel_id",
            "flags",
            "webhook_id",
            "content",
            "timestamp",
        ],
        blanks,
    )
}

fn data(original: &Value) -> Value {
    let file = |(id, file): (&String, &Value)| {
        (
            id.clone(),
            keep_fields(
                file,
                &["id", "url", "size", "filename"],
                json!({ "filename": "", "proxy_url": "" }),
            ),
        )
    };
    let files = original["resolved"]["attachments"]
        .as_object()
        .into_iter()
        .flatten()
        .map(file);
    let messages = original["resolved"]["messages"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(id, it)| (id.clone(), message(it)));
    let kept = [
        "id",
        "name",
        "type",
        "options",
        "custom_id",
        "component_type",
        "values",
        "components",
        "target_id",
    ];
    keep_fields(
        original,
        &kept,
        json!({ "resolved": { "attachments": Value::Object(files.collect()), "messages": Value::Object(messages.collect()) } }),
    )
}

pub fn interaction(original: &Value) -> serde_json::Result<Interaction> {
    let kept = [
        "id",
        "application_id",
        "type",
        "token",
        "guild_id",
        "app_permissions",
        "authorizing_integration_owners",
    ];
    let blanks = json!({
        "version": 1, "locale": "", "entitlements": [], "attachment_size_limit": 0, "channel_id": original["channel"]["id"],
    });
    let mut cut = keep_fields(
        original,
        &["channel_id"],
        keep_fields(original, &kept, blanks),
    );
    let parts = [
        ("user", user as fn(&Value) -> Value),
        ("member", member),
        ("channel", channel),
        ("message", message),
        ("data", data),
    ];
    for (key, cut_down) in parts
        .into_iter()
        .filter(|(key, _)| original[key].is_object())
    {
        cut[key] = cut_down(&original[key]);
    }
    serde_json::from_value(cut)
}
