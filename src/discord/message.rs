//! This module defines a Discord message with its files, and posts such messages to a channel.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Bot,
    api::{Failure, File, NO_ACCESS, NO_PERMISSION},
    layout,
};
use crate::{
    campaign::history::Markdown,
    card::{Reply, ToLine},
    ids::{CardId, ChannelId, InteractionId, MessageId},
};

/// This is one message that is ready to send.
#[derive(Clone)]
pub struct Message {
    pub body: Value,
    pub files: Vec<File>,
    /// This is the live card whose controls are in the message, if any.
    pub card: Option<CardId>,
    /// This is true if the message is part of a post, so that its id has to be kept.
    pub is_a_post: bool,
}

impl Message {
    pub fn bare(body: Value) -> Self {
        Self {
            body,
            files: Vec::new(),
            card: None,
            is_a_post: false,
        }
    }

    /// Builds a short notice that only the caller sees.
    pub fn notice(text: impl ToLine) -> Self {
        Self::bare(
            json!({ "content": Markdown::of(text).0, "flags": layout::EPHEMERAL, "allowed_mentions": { "parse": [] } }),
        )
    }

    pub fn from_reply(layout: &layout::Layout, reply: Reply) -> Vec<Self> {
        if reply.route.post.is_some() {
            return super::posts::messages(layout, &reply, false, usize::MAX);
        }
        let mut messages = Vec::from_iter(layout.messages(&reply).into_iter().map(Self::bare));
        if let Some(last) = messages.last_mut() {
            last.files = reply
                .card
                .files
                .into_iter()
                .map(|it| File {
                    name: it.name,
                    bytes: it.bytes.into(),
                })
                .collect();
            last.card = reply.route.live_card;
        }
        messages
    }

    /// Returns the body of an edit that replaces another message with this message. Fields that
    /// this message does not use are cleared.
    pub fn as_an_edit(&self) -> Value {
        let mut body = self.body.clone();
        for (key, nothing) in [
            ("content", Value::Null),
            ("embeds", json!([])),
            ("components", json!([])),
            ("attachments", json!([])),
        ] {
            body[key] = body.get(key).cloned().unwrap_or(nothing);
        }
        body
    }

    /// Returns whether the message uses Components V2.
    pub fn is_components_v2(&self) -> bool {
        layout::has_flag(&self.body, layout::COMPONENTS_V2)
    }

    pub fn is_private(&self) -> bool {
        layout::has_flag(&self.body, layout::EPHEMERAL)
    }

    /// Returns the message without its files, and with a note on why Discord rejected them.
    pub fn without_files(&self, failure: &Failure) -> Self {
        let why = match (failure.status(), failure.code()) {
            (Some(413), _) => "it is larger than Discord allows here",
            (_, Some(NO_PERMISSION)) => {
                "I lack Attach Files here. Ask someone who manages the server"
            }
            _ => "the upload failed. Try again",
        };
        let mut body = self.body.clone();
        let note = format!("**I could not attach the file**: {why}.");
        body["attachments"] = json!([]);
        match body
            .pointer_mut("/components/0")
            .filter(|it| it["type"] == 17)
            .and_then(|it| it["components"].as_array_mut())
        {
            Some(parts) => parts
                .iter_mut()
                .filter(|it| it["type"] == 12 || it["type"] == 13)
                .for_each(|it| *it = layout::text(&note)),
            None => {
                body["content"] =
                    format!("{} {note}", body["content"].as_str().unwrap_or_default()).into()
            }
        }
        Self {
            card: self.card,
            is_a_post: self.is_a_post,
            ..Self::bare(body)
        }
    }

    /// Posts a step's replies for channels other than the one in which the step was taken.
    pub async fn post_elsewhere(bot: &Bot, step: InteractionId, replies: Vec<(ChannelId, Reply)>) {
        for (number, (channel, reply)) in replies.into_iter().enumerate() {
            for (at, message) in Self::from_reply(&bot.layout, reply).into_iter().enumerate() {
                message.post(bot, channel, step.part(number), at).await;
            }
        }
    }

    /// Posts message number `at` of a saved step. If that fails, the step is marked as undelivered,
    /// and the next reply in the channel reports it.
    pub async fn post(
        mut self,
        bot: &Bot,
        channel: ChannelId,
        step: InteractionId,
        at: usize,
    ) -> Option<MessageId> {
        // The nonce keeps a retried request from posting the message twice.
        self.body["nonce"] = format!("{step}-{at}").into();
        self.body["enforce_nonce"] = true.into();
        let path = format!("/channels/{channel}/messages");
        let mut posted = bot
            .api
            .send(Method::POST, &path, &self.body, &self.files)
            .await;
        if let Some(failure) = posted.as_ref().err().filter(|_| !self.files.is_empty()) {
            posted = bot
                .api
                .send(Method::POST, &path, &self.without_files(failure).body, &[])
                .await;
        }
        let error = match posted {
            Ok(message) => return id_of(&message),
            Err(error) => error,
        };
        if matches!(error.code(), Some(NO_ACCESS | NO_PERMISSION)) {
            tracing::warn!(%channel, "cannot post: it takes View Channel, Send Messages (in Threads too) and Embed Links");
        } else {
            tracing::warn!(%error, %channel, "cannot post to a channel");
        }
        bot.engine.note_undelivered(step).await;
        None
    }
}

pub fn id_of(message: &Value) -> Option<MessageId> {
    message["id"].as_str()?.parse().ok()
}
