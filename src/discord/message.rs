//! A message with its files, and posting one to a channel.

use serde_json::Value;
use serenity::all::{ChannelId, CreateAttachment, Http};

use super::{
    layout,
    retry::{code, patiently},
};
use crate::views::Reply;

/// One message, ready to send.
#[derive(Clone)]
pub struct Message {
    pub body: Value,
    pub files: Vec<CreateAttachment>,
}

impl Message {
    pub fn bare(body: Value) -> Self {
        Self { body, files: Vec::new() }
    }

    pub fn all(reply: &Reply) -> Vec<Self> {
        let mut messages: Vec<Self> = layout::messages(reply).into_iter().map(Self::bare).collect();
        if let Some(first) = messages.first_mut() {
            first.files = reply
                .files
                .iter()
                .map(|file| CreateAttachment::bytes(file.bytes.clone(), &file.name))
                .collect();
        }
        messages
    }

    pub fn is_private(&self) -> bool {
        self.body["flags"].as_u64().is_some_and(|flags| flags & layout::EPHEMERAL != 0)
    }

    /// Posts it to a channel. The nonce makes a retry post once.
    pub async fn post(mut self, http: &Http, channel: ChannelId, nonce: String) {
        self.body["nonce"] = nonce.into();
        self.body["enforce_nonce"] = true.into();
        if let Err(error) = patiently(|| http.send_message(channel, self.files.clone(), &self.body)).await {
            match code(&error) {
                Some(50001 | 50013) => {
                    tracing::warn!(%channel, "cannot post: it takes View Channel, Send Messages (in Threads too) and Embed Links")
                }
                _ => tracing::warn!(%error, %channel, "cannot post to a channel"),
            }
        }
    }
}
