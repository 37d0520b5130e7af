//! This module keeps one up-to-date message for each live card. It deletes the old message when a
//! card is posted again, and edits the message when the card is finished.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use quick_cache::unsync::Cache;
use reqwest::Method;
use serde_json::Value;

use super::{Bot, message::Message};
use crate::{
    card::Reply,
    ids::{CampaignId, CardId, ChannelId, MessageId},
};

const SAVE_EVERY: Duration = Duration::from_millis(100);
/// Discord allows about one edit a second in a channel, after an initial burst.
const BETWEEN_EDITS: Duration = Duration::from_secs(1);
const EDITS_AT_ONCE: u32 = 10;
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);
const CHANNELS: usize = 2048;

/// This limits the rate of optional edits. For each busy channel, it holds the time by which the
/// edits so far would be done at Discord's rate.
pub struct EditLimiter(Mutex<Cache<ChannelId, Instant>>);

impl Default for EditLimiter {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(CHANNELS)))
    }
}

impl EditLimiter {
    /// Counts one edit and returns true, unless the channel has used up its burst.
    fn take(&self, channel: ChannelId) -> bool {
        let mut channels = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let through = channels.get(&channel).map_or(now, |&at| at.max(now)) + BETWEEN_EDITS;
        (through <= now + BETWEEN_EDITS * EDITS_AT_ONCE)
            .then(|| channels.insert(channel, through))
            .is_some()
    }
}

/// This remembers the interaction token that posted each card in a channel that the bot cannot
/// reach. Only that token can edit the card, and only for 15 minutes.
pub struct UserInstallTokens(Mutex<Cache<MessageId, (String, Instant)>>);

impl Default for UserInstallTokens {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(CHANNELS)))
    }
}

impl UserInstallTokens {
    fn tokens(&self) -> MutexGuard<'_, Cache<MessageId, (String, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Saves the ids of the cards' messages at short intervals, and never returns.
pub async fn save_messages(bot: &Bot) {
    loop {
        tokio::time::sleep(SAVE_EVERY).await;
        bot.engine.save_messages().await;
    }
}

/// This manages the messages of one campaign's live cards in one channel.
#[derive(Clone, Copy)]
pub struct ChannelCards<'a> {
    pub bot: &'a Bot,
    pub campaign: CampaignId,
    pub channel: ChannelId,
    /// This is the interaction's token if the app is only installed for the user, so that the bot
    /// cannot reach the channel.
    pub user_token: Option<&'a str>,
}

impl ChannelCards<'_> {
    pub async fn take_message(self, card: Option<CardId>) -> Option<MessageId> {
        self.bot.engine.take_message(self.campaign, card?).await
    }

    /// Records that a card has moved to the message `to`, and deletes the message `from`, whose
    /// content the new message repeats. If `to` is `None`, the card stays in `from`.
    pub async fn moved(self, card: Option<CardId>, from: Option<MessageId>, to: Option<MessageId>) {
        let Some((card, message)) = card.zip(to.or(from)) else {
            return;
        };
        self.bot.engine.note_message(self.campaign, card, message);
        if let Some(token) = self.user_token.filter(|_| to.is_some()) {
            self.bot
                .user_install_tokens
                .tokens()
                .insert(message, (token.to_owned(), Instant::now()));
        }
        if let Some(earlier) = from.filter(|&earlier| earlier != message) {
            self.change(self.channel, earlier, Method::DELETE, &Value::Null)
                .await;
        }
    }

    /// Edits a finished card to show its ending. The edit is optional, because expired controls
    /// refuse anyway. In a busy channel only fights and chases are closed, so that a flood of rolls
    /// does not delay the tracker's edits.
    pub async fn close(self, (channel, ending): (ChannelId, Reply), message: Option<MessageId>) {
        if let Some(message) =
            message.filter(|_| ending.route.kind.is_some() || self.bot.edits.take(channel))
            && let Some(ending) = Message::from_reply(&self.bot.layout, ending).pop()
        {
            self.change(channel, message, Method::PATCH, &ending.as_an_edit())
                .await;
        }
    }

    async fn change(self, channel: ChannelId, message: MessageId, method: Method, body: &Value) {
        let made_by = self.bot.user_install_tokens.tokens().get(&message).cloned();
        let owner = match made_by {
            Some((token, at)) if at.elapsed() < TOKEN_LIFE => {
                format!("/webhooks/{}/{token}", self.bot.application)
            }
            None if self.user_token.is_none() => format!("/channels/{channel}"),
            _ => return,
        };
        if let Err(error) = self
            .bot
            .api
            .send(method, &format!("{owner}/messages/{message}"), body, &[])
            .await
        {
            tracing::debug!(%error, "a card keeps its controls");
        }
    }
}
