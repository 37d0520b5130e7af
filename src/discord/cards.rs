//! Keeping a channel to one live copy of each card.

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
/// Discord takes about one edit a second in a channel, after a few at once.
const BETWEEN_EDITS: Duration = Duration::from_secs(1);
const EDITS_AT_ONCE: u32 = 10;
const TOKEN_LIFE: Duration = Duration::from_secs(14 * 60);
const CHANNELS: usize = 2048;

/// For each busy channel, when its edits so far would be through.
pub struct Allowance(Mutex<Cache<ChannelId, Instant>>);

impl Default for Allowance {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(CHANNELS)))
    }
}

impl Allowance {
    fn take(&self, channel: ChannelId) -> bool {
        let mut channels = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let through = channels.get(&channel).map_or(now, |&at| at.max(now)) + BETWEEN_EDITS;
        (through <= now + BETWEEN_EDITS * EDITS_AT_ONCE)
            .then(|| channels.insert(channel, through))
            .is_some()
    }
}

/// The token that made each card in a channel that the bot cannot reach. Only that token can edit the card, and only
/// for a quarter of an hour.
pub struct GuestCards(Mutex<Cache<MessageId, (String, Instant)>>);

impl Default for GuestCards {
    fn default() -> Self {
        Self(Mutex::new(Cache::new(CHANNELS)))
    }
}

impl GuestCards {
    fn tokens(&self) -> MutexGuard<'_, Cache<MessageId, (String, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Never returns.
pub async fn save_messages(bot: &Bot) {
    loop {
        tokio::time::sleep(SAVE_EVERY).await;
        bot.engine.save_messages().await;
    }
}

/// One campaign's cards in one channel.
#[derive(Clone, Copy)]
pub struct Cards<'a> {
    pub bot: &'a Bot,
    pub campaign: CampaignId,
    pub channel: ChannelId,
    /// The interaction's token, where only its user has the app and the bot cannot reach the channel.
    pub guest_token: Option<&'a str>,
}

impl Cards<'_> {
    pub async fn take_message(self, card: Option<CardId>) -> Option<MessageId> {
        self.bot.engine.take_message(self.campaign, card?).await
    }

    /// The card is in that message now, so any earlier one goes. All that it showed is in the new one.
    pub async fn moved(self, card: Option<CardId>, from: Option<MessageId>, to: Option<MessageId>) {
        let Some((card, message)) = card.zip(to.or(from)) else {
            return;
        };
        self.bot.engine.note_message(self.campaign, card, message);
        if let Some(token) = self.guest_token.filter(|_| to.is_some()) {
            self.bot
                .guest_cards
                .tokens()
                .insert(message, (token.to_owned(), Instant::now()));
        }
        if let Some(earlier) = from.filter(|&earlier| earlier != message) {
            self.change(self.channel, earlier, Method::DELETE, &Value::Null)
                .await;
        }
    }

    /// A courtesy, since its controls refuse anyway. So a flood of rolls does not hold up a tracker's edits.
    pub async fn close(self, (channel, ending): (ChannelId, Reply), message: Option<MessageId>) {
        if let Some(message) =
            message.filter(|_| ending.route.kind.is_some() || self.bot.edits.take(channel))
            && let Some(ending) = Message::all(&self.bot.layout, ending).pop()
        {
            self.change(channel, message, Method::PATCH, &ending.as_an_edit())
                .await;
        }
    }

    async fn change(self, channel: ChannelId, message: MessageId, method: Method, body: &Value) {
        let made_by = self.bot.guest_cards.tokens().get(&message).cloned();
        let owner = match made_by {
            Some((token, at)) if at.elapsed() < TOKEN_LIFE => {
                format!("/webhooks/{}/{token}", self.bot.application)
            }
            None if self.guest_token.is_none() => format!("/channels/{channel}"),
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
