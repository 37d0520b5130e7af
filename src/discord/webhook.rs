//! Posting under a character's name and portrait.

use serde_json::{Value, json};
use serenity::all::{ChannelId, Http};

use super::message::Message;
use crate::{text::clip, views::Speaker};

const LONGEST_NAME: usize = 80;

/// Discord refuses these names for a webhook.
pub fn can_speak_as(speaker: &Speaker) -> bool {
    let name = speaker.name.to_lowercase();
    !["clyde", "discord"].iter().any(|word| name.contains(word))
        && !["everyone", "here"].contains(&name.as_str())
}

/// The portrait is the post's avatar already.
pub fn drop_thumbnail(message: &mut Value) {
    message.pointer_mut("/embeds/0").and_then(Value::as_object_mut).map(|embed| embed.remove("thumbnail"));
}

/// A thread is posted to through its parent's webhook. One webhook serves every character, since a channel has only 15.
pub async fn speak(
    http: &Http,
    channel: ChannelId,
    parent: Option<ChannelId>,
    speaker: &Speaker,
    message: &Message,
) -> serenity::Result<()> {
    let home = parent.unwrap_or(channel);
    let ours = http
        .get_channel_webhooks(home)
        .await?
        .into_iter()
        .find(|hook| hook.token.is_some() && hook.application_id == http.application_id());
    let hook = match ours {
        Some(hook) => hook,
        None => http.create_webhook(home, &json!({ "name": "Noir" }), None).await?,
    };
    let address = hook.url()?;
    let mut body = message.body.clone();
    body["username"] = clip(&speaker.name, LONGEST_NAME).into();
    body["avatar_url"] = speaker.portrait.clone().into();
    drop_thumbnail(&mut body);
    let token = address.rsplit('/').next().unwrap_or_default();
    http.execute_webhook(hook.id, parent.map(|_| channel), token, true, Vec::new(), &body).await.map(drop)
}
