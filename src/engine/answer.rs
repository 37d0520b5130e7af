//! What a request comes to.

use crate::{
    card::{Reply, ToLine, Tone, text},
    ids::{CampaignId, ChannelId, UserId},
    store,
};

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// None at all, for an interaction that was seen before.
    pub replies: Vec<Reply>,
    /// What each card that is now over is to show.
    pub closed: Vec<(ChannelId, Reply)>,
    /// What is to be posted in other channels. Each is journalled as a part of the step.
    pub elsewhere: Vec<(ChannelId, Reply)>,
    /// Whose cards they are.
    pub campaign: CampaignId,
    /// Whether the game changed, so that the table should hear of it even if the reply is lost.
    pub saved: bool,
    /// Discord shows whose command a reply answers, so what is public has to be posted apart.
    pub is_unsigned: bool,
    /// The caller has confirmed that they are to be taken out of every campaign.
    pub(super) erases_caller: bool,
    pub(super) failed: bool,
    /// The ids of the buttons that this press used up.
    pub spent: Vec<String>,
    /// The card that was pressed held one question, and this answers it.
    pub is_last_word: bool,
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

    pub(super) fn outcome(&self) -> &'static str {
        match self.replies.first() {
            None => "replayed",
            _ if self.failed => "failed",
            _ if self.saved => "saved",
            Some(reply) if reply.card.tone == Tone::Refusal => "refused",
            _ => "shown",
        }
    }
}
