//! This module keeps recently used campaigns in memory, already parsed.
//!
//! A cached copy is used only if the database has the same revision. A rollback or another process
//! can therefore cause a cache miss, but never a wrong result.

use std::sync::{Mutex, MutexGuard, PoisonError};

use quick_cache::{Weighter, unsync};

use super::{
    Connection, Result,
    campaigns::{
        Address, Head, Lookup, StoredCampaign, {self},
    },
};
use crate::{
    campaign::Campaign,
    ids::{CampaignId, ChannelId, Home, UserId},
};

/// The capacity is in bytes of JSON, which take about three times as much memory once parsed. It is
/// enough for the largest campaign.
const CAPACITY: u64 = 12 << 20;
/// Every campaign counts as at least this large. Small campaigns are quick to parse, so caching
/// many of them is not worth the memory.
const LEAST_WEIGHT: u64 = CAPACITY / 256;

#[derive(Clone)]
struct BySize;

impl Weighter<CampaignId, StoredCampaign> for BySize {
    fn weight(&self, _: &CampaignId, stored: &StoredCampaign) -> u64 {
        (stored.bytes as u64).max(LEAST_WEIGHT)
    }
}

type Copies = unsync::Cache<CampaignId, StoredCampaign, BySize>;

/// `last_played` holds at most this many entries.
const CALLERS: usize = 4096;

struct Contents {
    copies: Copies,
    /// This remembers the campaign in which each user last saved a step, for each channel.
    last_played: unsync::Cache<(Home, UserId, ChannelId), CampaignId>,
}

pub struct Cache(Mutex<Contents>);

impl Default for Cache {
    fn default() -> Self {
        let copies = Copies::with_weighter(CAPACITY, BySize);
        Self(Mutex::new(Contents {
            copies,
            last_played: unsync::Cache::new(CALLERS),
        }))
    }
}

fn caller_of(lookup: Lookup) -> Option<(Home, UserId, ChannelId)> {
    let (Address::Channel(home, _), Some((user, channel))) = (lookup.address, lookup.caller) else {
        return None;
    };
    Some((home, user, channel))
}

impl Cache {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the campaign as the database has it, and whether the interaction is already in any
    /// journal.
    pub async fn load(
        &self,
        db: &mut Connection,
        lookup: Lookup,
    ) -> Result<(Option<StoredCampaign>, bool)> {
        let (head, seen) = campaigns::head(db, lookup).await?;
        let Some(head) = head else {
            return Ok((None, seen));
        };
        let copy = self
            .contents()
            .copies
            .get(&head.id)
            .filter(|copy| copy.head.revision == head.revision)
            .cloned();
        let stored = match copy {
            Some(copy) => Some(StoredCampaign {
                campaign: Campaign {
                    serial: head.serial,
                    ..copy.campaign
                },
                head,
                ..copy
            }),
            None => {
                let Head {
                    caller_is_member: knows_caller,
                    has_undelivered,
                    ..
                } = head;
                let stored = campaigns::load(db, head.id).await?;
                if let Some(stored) = &stored {
                    self.contents().copies.insert(head.id, stored.clone());
                }
                stored.map(|it| StoredCampaign {
                    head: Head {
                        caller_is_member: knows_caller,
                        has_undelivered,
                        ..it.head
                    },
                    ..it
                })
            }
        };
        Ok((stored, seen))
    }

    /// Returns what the lookup will most likely find, without asking the database. No result based
    /// on the guess may be shown until a batch that is
    /// [`expecting`](super::batch::Batch::expecting) it has been committed.
    pub fn guess(&self, lookup: Lookup) -> Option<StoredCampaign> {
        let contents = self.contents();
        let mut stored = contents
            .copies
            .get(contents.last_played.get(&caller_of(lookup)?)?)?
            .clone();
        stored.head.caller_is_member = true;
        stored.head.has_undelivered = false;
        Some(stored)
    }

    /// Caches a campaign that has just been committed.
    pub fn insert(&self, lookup: Lookup, stored: StoredCampaign) {
        let mut contents = self.contents();
        if let Some(caller) = caller_of(lookup).filter(|_| stored.head.caller_is_member) {
            contents.last_played.insert(caller, stored.head.id);
        }
        contents.copies.insert(stored.head.id, stored);
    }

    /// Empties the cache, so that erased data does not stay in memory.
    pub fn clear(&self) {
        let mut contents = self.contents();
        contents.copies.clear();
        contents.last_played.clear();
    }
}
