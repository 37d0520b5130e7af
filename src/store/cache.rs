//! The campaigns that were used last, kept parsed.
//!
//! A copy is used only if the database has its revision. So a rollback or another process can make one useless, and
//! never wrong.

use std::sync::{Mutex, MutexGuard, PoisonError};

use quick_cache::{Weighter, unsync};

use super::{
    Connection, Result,
    campaigns::{
        Address, Head, Lookup, Stored, {self},
    },
};
use crate::{
    campaign::Campaign,
    ids::{CampaignId, ChannelId, Home, UserId},
};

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

/// How many users' last places of play are remembered.
const CALLERS: usize = 4096;

struct Contents {
    copies: Copies,
    /// The campaign in which each user last saved a step, for each channel.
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

    /// The campaign as the database has it, and whether the interaction is in any journal already.
    pub async fn load(
        &self,
        db: &mut Connection,
        lookup: Lookup,
    ) -> Result<(Option<Stored>, bool)> {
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
            Some(copy) => Some(Stored {
                campaign: Campaign {
                    serial: head.serial,
                    ..copy.campaign
                },
                head,
                ..copy
            }),
            None => {
                let Head {
                    knows_caller,
                    has_undelivered,
                    ..
                } = head;
                let stored = campaigns::load(db, head.id).await?;
                if let Some(stored) = &stored {
                    self.contents().copies.insert(head.id, stored.clone());
                }
                stored.map(|it| Stored {
                    head: Head {
                        knows_caller,
                        has_undelivered,
                        ..it.head
                    },
                    ..it
                })
            }
        };
        Ok((stored, seen))
    }

    /// What the lookup will most likely find, without asking the database. Nothing worked out from it may be shown
    /// until a batch that is [`expecting`](super::batch::Batch::expecting) it has gone through.
    pub fn guess(&self, lookup: Lookup) -> Option<Stored> {
        let contents = self.contents();
        let mut stored = contents
            .copies
            .get(contents.last_played.get(&caller_of(lookup)?)?)?
            .clone();
        stored.head.knows_caller = true;
        stored.head.has_undelivered = false;
        Some(stored)
    }

    /// Keeps a campaign as a commit has just left it.
    pub fn keep(&self, lookup: Lookup, stored: Stored) {
        let mut contents = self.contents();
        if let Some(caller) = caller_of(lookup).filter(|_| stored.head.knows_caller) {
            contents.last_played.insert(caller, stored.head.id);
        }
        contents.copies.insert(stored.head.id, stored);
    }

    /// Forgets everything, so that what was erased does not linger in memory.
    pub fn clear(&self) {
        let mut contents = self.contents();
        contents.copies.clear();
        contents.last_played.clear();
    }
}
