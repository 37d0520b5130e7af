//! This module remembers which Discord message shows each live card.
//!
//! Discord supplies a message's id only after the step has been saved. The ids are therefore
//! collected in memory, and saved together in a separate commit.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use quick_cache::unsync::Cache;

use super::{Engine, report_failure};
use crate::{
    ids::{CampaignId, CardId, MessageId},
    store,
};

const RECENT_CARDS: usize = 4096;

pub struct CardMessages {
    unsaved: HashMap<(CampaignId, CardId), MessageId>,
    /// This cache saves a database read on most rolls. `None` marks a new card that has no message
    /// yet.
    recent: Cache<CardId, Option<MessageId>>,
}

impl CardMessages {
    pub fn new() -> Mutex<Self> {
        Mutex::new(Self {
            unsaved: HashMap::new(),
            recent: Cache::new(RECENT_CARDS),
        })
    }
}

impl Engine {
    fn messages(&self) -> MutexGuard<'_, CardMessages> {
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

    /// Returns the message of a card that is about to be closed or sent again, and drops it from
    /// memory.
    pub async fn take_message(&self, campaign: CampaignId, card: CardId) -> Option<MessageId> {
        let known = {
            let CardMessages { unsaved, recent } = &mut *self.messages();
            let recent = recent.remove(&card).map(|(_, message)| message);
            unsaved.remove(&(campaign, card)).map(Some).or(recent)
        };
        if let Some(message) = known {
            return message;
        }
        let saved = async {
            store::messages::find(&mut *self.readers.acquire().await?, campaign, card).await
        };
        saved.await.inspect_err(report_failure).ok()?
    }

    /// Saves the message ids collected so far. A failure is only logged: at worst, a finished card
    /// keeps buttons that refuse when they are pressed.
    pub async fn save_messages(&self) {
        let messages = self.messages().unsaved.clone();
        let mut batch = store::batch::Batch::default();
        let rows = messages
            .iter()
            .map(|(&(campaign, card), &message)| (campaign, card, message));
        if !messages.is_empty() && batch.save_messages(rows).is_ok() {
            self.write(batch)
                .await
                .inspect_err(|error| report_failure(error))
                .ok();
            self.messages()
                .unsaved
                .retain(|card, message| messages.get(card) != Some(message));
        }
    }
}
