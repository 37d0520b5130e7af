//! This module defines what is stored about a post besides its words, and the posts that are owed.

use serde::{Deserialize, Serialize};

use super::{archive::JournalEntry, history::Markdown};
use crate::{
    ids::{ChannelId, CharacterId, MessageId},
    text::Name,
};

/// When more posts than this are owed, the oldest is forgotten.
pub const MOST_OWED_POSTS: usize = 500;

/// This character has been addressed in this channel, and has not posted there since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwedPost {
    pub who: CharacterId,
    pub channel: ChannelId,
}

/// The journal keeps this with a post's words, so that the post can be shown again after an edit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Post {
    pub speaker: Name,
    /// Each roll in the post is kept as the text in its brackets, and its result.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<(String, Markdown)>,
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    pub small_print: Markdown,
    /// This is set if the post is a user's own message. It is the Unix time in milliseconds at which
    /// the message was last edited, or 0 if it has not been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edited: Option<i64>,
}

/// This is one of the messages that show a post.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PostMessage {
    pub id: MessageId,
    pub is_webhook: bool,
}

#[derive(Clone, Debug)]
pub struct StoredPost {
    pub entry: JournalEntry,
    pub post: Post,
    pub messages: Vec<PostMessage>,
}

impl Post {
    /// Returns whether the post is a message that its author sent, and so one that the bot cannot change.
    pub fn is_ordinary(&self) -> bool {
        self.edited.is_some()
    }

    /// Puts each roll's result in place of its brackets. A result whose brackets were edited away goes
    /// at the end, because an edit must not hide a roll.
    pub fn with_results(&self, text: &str, show: impl Fn(&Markdown) -> String) -> String {
        let mut text = text.to_owned();
        for (typed, result) in &self.rolls {
            let brackets = format!("[[{typed}]]");
            text = if text.contains(&brackets) {
                text.replacen(&brackets, &show(result), 1)
            } else {
                format!("{text}\n{}", show(result))
            };
        }
        text.trim().to_owned()
    }
}
