//! A message with its files, and posting one to a channel.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Bot,
    api::{Failure, File},
    layout,
};
use crate::{
    ids::{ChannelId, InteractionId},
    views::Reply,
};

const NO_ACCESS: u64 = 50001;
const NO_PERMISSION: u64 = 50013;

/// One message, ready to send.
#[derive(Clone)]
pub struct Message {
    pub body: Value,
    pub files: Vec<File>,
}

impl Message {
    pub fn bare(body: Value) -> Self {
        Self { body, files: Vec::new() }
    }

    /// A word from the bot to one user.
    pub fn aside(text: &str) -> Self {
        Self::bare(
            json!({ "content": text, "flags": layout::EPHEMERAL, "allowed_mentions": { "parse": [] } }),
        )
    }

    pub fn all(bot: &Bot, reply: Reply) -> Vec<Self> {
        let mut messages =
            Vec::from_iter(layout::messages(&reply, &bot.commands).into_iter().map(Self::bare));
        if let Some(first) = messages.first_mut() {
            first.files =
                reply.files.into_iter().map(|it| File { name: it.name, bytes: it.bytes.into() }).collect();
        }
        messages
    }

    pub fn is_private(&self) -> bool {
        self.body["flags"].as_u64().is_some_and(|flags| flags & layout::EPHEMERAL != 0)
    }

    /// The same words, with why Discord did not take the files.
    pub fn without_files(&self, failure: &Failure) -> Self {
        let why = match (failure.status(), failure.code()) {
            (Some(413), _) => "it is larger than Discord allows here",
            (_, Some(NO_PERMISSION)) => "I lack Attach Files here. Ask someone who manages the server",
            _ => "the upload failed. Try again",
        };
        let mut body = self.body.clone();
        let note = format!(
            "{} **I could not attach the file**: {why}.",
            body["content"].as_str().unwrap_or_default()
        );
        (body["content"], body["attachments"]) = (note.trim_start().into(), json!([]));
        Self::bare(body)
    }

    /// Posts message number `at` of a saved step. If Discord will not have it, the next reply there tells of the step.
    pub async fn post(mut self, bot: &Bot, channel: ChannelId, step: InteractionId, at: usize) {
        // That makes a retry post once.
        (self.body["nonce"], self.body["enforce_nonce"]) = (format!("{step}-{at}").into(), true.into());
        let path = format!("/channels/{channel}/messages");
        let mut posted = bot.api.send(Method::POST, &path, &self.body, &self.files).await;
        if let Some(failure) = posted.as_ref().err().filter(|_| !self.files.is_empty()) {
            posted = bot.api.send(Method::POST, &path, &self.without_files(failure).body, &[]).await;
        }
        let Err(error) = posted else { return };
        if matches!(error.code(), Some(NO_ACCESS | NO_PERMISSION)) {
            tracing::warn!(%channel, "cannot post: it takes View Channel, Send Messages (in Threads too) and Embed Links");
        } else {
            tracing::warn!(%error, %channel, "cannot post to a channel");
        }
        bot.engine.note_undelivered(step).await;
    }
}
