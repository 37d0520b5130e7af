//! This module defines the engine's answer to a request, which the Discord or terminal front end
//! then delivers.

use crate::{
    card::{Reply, ToLine, Tone, text},
    ids::{CampaignId, ChannelId, UserId},
    store,
};

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// This is empty if the interaction has been handled before.
    pub replies: Vec<Reply>,
    /// These are the final contents of the live cards that this request finished.
    pub closed: Vec<(ChannelId, Reply)>,
    /// These replies go to other channels. Each is journalled as a part of the step.
    pub elsewhere: Vec<(ChannelId, Reply)>,
    /// This is the campaign that the live cards belong to.
    pub campaign: CampaignId,
    /// The request has turned the recording of this channel's ordinary messages on or off.
    pub recording: Option<(ChannelId, bool)>,
    /// This is set if the game changed. The table should then be told even if the interaction can
    /// no longer be answered.
    pub saved: bool,
    /// The caller must stay anonymous. Discord shows whose command a reply answers, so the public
    /// replies have to be posted as separate messages.
    pub is_anonymous: bool,
    /// The caller has confirmed that they are to be taken out of every campaign.
    pub(super) erases_caller: bool,
    /// The request was refused because the database failed.
    pub(super) failed: bool,
    /// These are the ids of the buttons that this press used up.
    pub spent: Vec<String>,
    /// The pressed card offered only the answers to a question, and this press has used them all
    /// up.
    pub answers_question: bool,
    /// The request used this many of the faces that were set at the terminal.
    pub set_faces_used: usize,
}

impl Answer {
    pub fn refusal(user: UserId, text: impl ToLine) -> Self {
        Self {
            replies: vec![Reply::refusal(user, text)],
            ..Self::default()
        }
    }

    pub(super) fn not_saved(user: UserId, error: &store::Error) -> Self {
        let why = match error {
            store::Error::Full(_) => "My disk is full or failing",
            store::Error::ReadOnly(_) => "I cannot write to my database",
            store::Error::Locked => "My database is locked",
            store::Error::Damaged(_) => "My database is damaged",
            _ => "I could not use my database",
        };
        let text = format!(
            "{why}, so nothing was changed. Try again, and tell whoever hosts the bot if it goes on."
        );
        Self {
            failed: true,
            ..Self::refusal(user, &text)
        }
    }

    pub(super) fn half_erased(user: UserId) -> Self {
        let text = text!(
            "My database failed before I had erased everything. Use `/privacy delete` again to finish."
        );
        Self {
            failed: true,
            ..Self::refusal(user, text)
        }
    }

    pub fn too_busy(user: UserId) -> Self {
        Self::refusal(
            user,
            "Too many commands are waiting, so I left this one out. Try again in a minute.",
        )
    }

    /// Returns the label under which the metrics and the log count this answer.
    pub(super) fn outcome(&self) -> &'static str {
        match self.replies.first() {
            None if !self.saved => "replayed",
            _ if self.failed => "failed",
            _ if self.saved => "saved",
            Some(reply) if reply.card.tone == Tone::Refusal => "refused",
            _ => "shown",
        }
    }
}
