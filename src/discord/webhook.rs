//! This module posts messages under a character's name and portrait, through a channel's webhook.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    api::{Api, Result},
    message::Message,
    queues::KeyedQueues,
};
use crate::{
    card::Posting,
    discord::message::id_of,
    ids::{ApplicationId, ChannelId, MessageId},
    text::{Name, clip, web_address},
};

const WEBHOOK_GONE: u64 = 10015;
const LONGEST_NAME: usize = 80;

/// Returns whether Discord allows the speaker's name on a webhook post.
pub fn can_speak_as(speaker: &Name) -> bool {
    let name = speaker.as_str().to_lowercase();
    !["clyde", "discord"].iter().any(|word| name.contains(word))
        && !["everyone", "here"].contains(&name.as_str())
}

/// This caches the API path of each channel's webhook. All characters share one webhook, because a
/// channel can have only 15.
#[derive(Default)]
pub struct Webhooks(KeyedQueues<ChannelId, Option<String>>);

/// This says where a post goes. A thread is posted to through its parent channel's webhook.
#[derive(Clone, Copy)]
pub struct Destination {
    pub channel: ChannelId,
    pub thread: Option<ChannelId>,
}

impl Destination {
    pub fn query(self) -> String {
        let thread = self
            .thread
            .map(|thread| format!("&thread_id={thread}"))
            .unwrap_or_default();
        format!("?with_components=true{thread}")
    }
}

/// Returns the API path of the bot's webhook in a channel, and creates the webhook if there is
/// none.
pub async fn find(api: &Api, bot: ApplicationId, channel: ChannelId) -> Result<String> {
    let path = format!("/channels/{channel}/webhooks");
    let is_ours =
        |hook: &&Value| hook["token"].is_string() && hook["application_id"] == bot.to_string();
    let hook = match api
        .get(&path)
        .await?
        .as_array()
        .and_then(|hooks| hooks.iter().find(is_ours))
    {
        Some(hook) => hook.clone(),
        None => {
            api.send(Method::POST, &path, &json!({ "name": "Noir" }), &[])
                .await?
        }
    };
    let [id, token] = ["id", "token"].map(|key| hook[key].as_str().unwrap_or_default());
    Ok(format!("/webhooks/{id}/{token}"))
}

impl Webhooks {
    /// Posts a post's messages under its speaker's name, and adds their ids to `sent`. A channel's posts
    /// appear in the order of the calls. If the cached webhook has been deleted, this finds or creates
    /// another and tries again.
    pub async fn post_as(
        &self,
        api: &Api,
        bot: ApplicationId,
        to: Destination,
        posting: &Posting,
        messages: &[Message],
        sent: &mut Vec<MessageId>,
    ) -> Result<()> {
        let mut known = self.0.wait(to.channel).await;
        for message in messages {
            let mut body = message.body.clone();
            body["username"] = clip(posting.post.speaker.as_str(), LONGEST_NAME).into();
            body["avatar_url"] = posting.portrait.as_deref().and_then(web_address).into();
            loop {
                let was_known = known.is_some();
                let webhook = match known.take() {
                    Some(webhook) => webhook,
                    None => find(api, bot, to.channel).await?,
                };
                let posted = api
                    .send(
                        Method::POST,
                        &format!("{webhook}{}&wait=true", to.query()),
                        &body,
                        &message.files,
                    )
                    .await;
                let is_gone = posted
                    .as_ref()
                    .is_err_and(|it| it.code() == Some(WEBHOOK_GONE) || it.status() == Some(401));
                *known = Some(webhook).filter(|_| !is_gone);
                if !(is_gone && was_known) {
                    sent.extend(id_of(&posted?));
                    break;
                }
            }
        }
        Ok(())
    }
}
