//! Discord tells a card's message only after its step is saved. Those are gathered, to share a commit of their own.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{Engine, report};
use crate::{
    ids::{CampaignId, CardId, MessageId},
    store,
};

type Messages = HashMap<(CampaignId, CardId), MessageId>;

#[derive(Default)]
pub struct Unsaved(Mutex<Messages>);

impl Engine {
    fn unsaved(&self) -> MutexGuard<'_, Messages> {
        self.unsaved.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_message(&self, campaign: CampaignId, card: CardId, message: MessageId) {
        self.unsaved().insert((campaign, card), message);
    }

    /// For a card that is about to be closed or sent again.
    pub async fn take_message(&self, campaign: CampaignId, card: CardId) -> Option<MessageId> {
        let unsaved = self.unsaved().remove(&(campaign, card));
        let saved =
            async { store::messages::find(&mut *self.readers.acquire().await?, campaign, card).await };
        if unsaved.is_some() { unsaved } else { saved.await.inspect_err(report).ok()? }
    }

    /// One that is lost only leaves its card with controls that refuse.
    pub async fn save_messages(&self) {
        let messages = self.unsaved().clone();
        let mut batch = store::batch::Batch::default();
        let rows = messages.iter().map(|(&(campaign, card), &message)| (campaign, card, message));
        if !messages.is_empty() && batch.messages(rows).is_ok() {
            self.write(batch).await.inspect_err(|error| report(error)).ok();
            self.unsaved().retain(|card, message| messages.get(card) != Some(message));
        }
    }
}
