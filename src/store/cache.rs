//! The campaigns that were used last, kept parsed.
//!
//! A copy is used only if the database has its revision. So a rollback or another process can make one useless, and
//! never wrong.

use std::sync::{Mutex, MutexGuard, PoisonError};

use quick_cache::{Weighter, unsync};

use super::{
    Connection, Result,
    batch::Batch,
    campaigns::{self, Address, Asker, Head, Stored},
};
use crate::{campaign::Campaign, ids::CampaignId};

/// In bytes of JSON, which take about three times as much once parsed. It has room for the largest campaign.
const CAPACITY: u64 = 12 << 20;
/// Small campaigns are quick to parse, so a crowd of them is not worth the memory.
const LIGHTEST: u64 = CAPACITY / 256;

#[derive(Clone)]
struct BySize;

impl Weighter<CampaignId, Stored> for BySize {
    fn weight(&self, _: &CampaignId, stored: &Stored) -> u64 {
        (stored.bytes as u64).max(LIGHTEST)
    }
}

type Copies = unsync::Cache<CampaignId, Stored, BySize>;

pub struct Cache(Mutex<Copies>);

impl Default for Cache {
    fn default() -> Self {
        Self(Mutex::new(Copies::with_weighter(CAPACITY, BySize)))
    }
}

impl Cache {
    fn copies(&self) -> MutexGuard<'_, Copies> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the batch, and gives the campaign and whether the interaction is in any journal already.
    pub async fn load_after(
        &self,
        batch: Batch,
        db: &mut Connection,
        address: Address,
        asker: Asker,
    ) -> Result<(Option<Stored>, bool)> {
        let (head, seen) = campaigns::head_after(batch, db, address, asker).await?;
        let Some(head) = head else { return Ok((None, seen)) };
        let copy = self.copies().get(&head.id).filter(|copy| copy.head.revision == head.revision).cloned();
        let stored = match copy {
            Some(copy) => {
                Some(Stored { campaign: Campaign { serial: head.serial, ..copy.campaign }, head, ..copy })
            }
            None => {
                let Head { knows_caller, has_undelivered, .. } = head;
                let stored = campaigns::load(db, head.id).await?.inspect(|stored| self.keep(stored.clone()));
                stored.map(|it| Stored { head: Head { knows_caller, has_undelivered, ..it.head }, ..it })
            }
        };
        Ok((stored, seen))
    }

    pub async fn load(&self, db: &mut Connection, address: Address, asker: Asker) -> Result<Option<Stored>> {
        Ok(self.load_after(Batch::default(), db, address, asker).await?.0)
    }

    pub fn keep(&self, stored: Stored) {
        self.copies().insert(stored.head.id, stored);
    }

    /// What is erased is not to linger in memory.
    pub fn clear(&self) {
        self.copies().clear();
    }
}
