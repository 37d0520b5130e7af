//! Posting under a character's name and portrait.

use reqwest::Method;
use serde_json::{Value, json};

use super::{Bot, api::Result, message::Message};
use crate::{
    table::Caller,
    text::{clip, web_address},
    views::Speaker,
};

const LONGEST_NAME: usize = 80;

/// Discord refuses these names for a webhook.
pub fn can_speak_as(speaker: &Speaker) -> bool {
    let name = speaker.name.to_lowercase();
    !["clyde", "discord"].iter().any(|word| name.contains(word))
        && !["everyone", "here"].contains(&name.as_str())
}

/// A thread is posted to through its parent's webhook. One webhook serves every character, since a channel has only 15.
pub async fn speak(bot: &Bot, caller: &Caller, speaker: &Speaker, message: &Message) -> Result<()> {
    let (api, path) = (&bot.api, format!("/channels/{}/webhooks", caller.table_channel()));
    let is_ours =
        |hook: &&Value| hook["token"].is_string() && hook["application_id"] == bot.application.to_string();
    let hook = match api.get(&path).await?.as_array().and_then(|hooks| hooks.iter().find(is_ours)) {
        Some(hook) => hook.clone(),
        None => api.send(Method::POST, &path, &json!({ "name": "Noir" }), &[]).await?,
    };
    let mut body = message.body.clone();
    body["username"] = clip(&speaker.name, LONGEST_NAME).into();
    body["avatar_url"] = speaker.portrait.as_deref().and_then(web_address).into();
    let [id, token] = ["id", "token"].map(|key| hook[key].as_str().unwrap_or_default());
    let thread = caller.parent().map(|_| format!("&thread_id={}", caller.channel)).unwrap_or_default();
    api.send(
        Method::POST,
        &format!("/webhooks/{id}/{token}?wait=true&with_components=true{thread}"),
        &body,
        &[],
    )
    .await
    .map(drop)
}
