//! Which of Discord's messages shows each card.
//!
//! Discord names a card's message only after its step is saved, so these are gathered to share a commit of their own.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use quick_cache::unsync::Cache;

use super::{Engine, report};
use crate::{
    ids::{CampaignId, CardId, MessageId},
    store,
};

const RECENT_CARDS: usize = 4096;

pub struct Messages {
    unsaved: HashMap<(CampaignId, CardId), MessageId>,
    /// These spare most rolls a read of the database. A card that has just been made has no message yet.
    recent: Cache<CardId, Option<MessageId>>,
}

impl Messages {
    pub fn new() -> Mutex<Self> {
        Mutex::new(Self {
            unsaved: HashMap::new(),
            recent: Cache::new(RECENT_CARDS),
        })
    }
}

impl Engine {
    fn messages(&self) -> MutexGuard<'_, Messages> {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn note_new_card(&self, card: CardId) {
        self.messages().recent.insert(card, None);
    }

    pub fn note_message(&self, campaign: CampaignId, card: CardId, message: MessageId) {
        let mut messages = self.messages();
        messages.unsaved.insert((campaign, card), message);
        messages.recent.insert(card, Some(message));
    }

    /// Finds the message of a card that is about to be closed or sent again.
    pub async fn take_message(&self, campaign: CampaignId, card: CardId) -> Option<MessageId> {
        let known = {
            let Messages { unsaved, recent } = &mut *self.messages();
            let recent = recent.remove(&card).map(|(_, message)| message);
            unsaved.remove(&(campaign, card)).map(Some).or(recent)
        };
        if let Some(message) = known {
            return message;
        }
        let saved = async {
            store::messages::find(&mut *self.readers.acquire().await?, campaign, card).await
        };
        saved.await.inspect_err(report).ok()?
    }

    /// A failure is only logged, since it costs no more than a card that keeps buttons which refuse.
    pub async fn save_messages(&self) {
        let messages = self.messages().unsaved.clone();
        let mut batch = store::batch::Batch::default();
        let rows = messages
            .iter()
            .map(|(&(campaign, card), &message)| (campaign, card, message));
        if !messages.is_empty() && batch.save_messages(rows).is_ok() {
            self.write(batch)
                .await
                .inspect_err(|error| report(error))
                .ok();
            self.messages()
                .unsaved
                .retain(|card, message| messages.get(card) != Some(message));
        }
    }
}
