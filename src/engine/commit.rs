//! This module prepares work on a worker thread and has the writer commit it. If the campaign has
//! changed in between, the work is stale and is prepared again.

use std::{sync::Arc, time::Duration};

use super::{
    Answer, Engine, Request, prepare, privacy, report_failure,
    request::Task,
    timers::{
        TimerJob, {self},
    },
    writer::{Job, Written},
};
use crate::{
    card,
    ids::{CampaignId, Home, UserId},
    metrics::METRICS,
    store::{
        batch::Batch,
        campaigns::{Lookup, StoredCampaign},
        {self},
    },
};

/// Stale work is tried at most this many times. Retries are rare because a home's changes take
/// turns: the usual causes are another process and an outdated cached campaign.
const MOST_TRIES: u32 = 32;
/// At most this many changes are in progress at once. Each holds a copy of its campaign until it is
/// saved, so this limits the memory used in a burst.
pub const MOST_UNSAVED_CHANGES: usize = 128;

/// The error is in an `Arc` because all the work in a failed commit shares it.
pub type SharedResult<T> = Result<T, Arc<store::Error>>;

pub enum Work {
    Request(Box<Request>, Task),
    Timer(TimerJob),
    /// This erases a user from one campaign.
    Erase(CampaignId, Home, UserId),
    /// This deletes a campaign's stored offers that can never be used again.
    Sweep(CampaignId),
}

/// This is work that has been done in memory, and not yet saved.
#[derive(Default)]
pub struct Prepared {
    pub answer: Answer,
    /// The batch starts by checking that the campaign has not changed since the work read it.
    pub batch: Batch,
    /// This is the campaign as the batch leaves it. It goes into the cache after the commit.
    pub to_cache: Option<(Lookup, StoredCampaign)>,
    /// The work used a cached campaign without checking it, so the batch has to run its check even
    /// if it writes nothing.
    pub is_guessed: bool,
    /// The batch deletes something that must not stay on the disk.
    pub deletes: bool,
    pub is_time_to_sweep: bool,
}

impl Engine {
    /// Runs work on a worker thread, so that slow work does not block the async threads that serve
    /// every other request.
    pub(super) async fn on_a_worker<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl AsyncFnOnce(&Self) -> store::Result<T> + Send + 'static,
    ) -> store::Result<T> {
        let engine = self.clone();
        let runtime = tokio::runtime::Handle::current();
        let done = self
            .workers
            .run(move || runtime.block_on(work(&engine)))
            .await;
        done.unwrap_or_else(|| Err(store::Error::Other("a worker panicked".to_owned())))
    }

    async fn prepare(
        self: &Arc<Self>,
        work: Arc<Work>,
        may_guess: bool,
    ) -> store::Result<Prepared> {
        self.on_a_worker(async move |engine| {
            let mut prepared = match &*work {
                Work::Request(request, task) => {
                    prepare::request(engine, request, task, may_guess).await?
                }
                Work::Timer(job) => timers::prepare(engine, job).await?,
                Work::Erase(campaign, home, user) => {
                    privacy::prepare(engine, *campaign, *home, *user).await?
                }
                Work::Sweep(campaign) => sweep(engine, *campaign).await?,
            };
            card::length::shorten(&mut prepared.answer.replies);
            Ok(prepared)
        })
        .await
    }

    /// Runs work that should only read, without waiting for the home's changes. If the work turns
    /// out to have something to store, it is queued as a change.
    pub(super) async fn read(
        self: &Arc<Self>,
        home: Home,
        work: Arc<Work>,
    ) -> SharedResult<Answer> {
        let prepared = self
            .reading
            .in_turn(home, self.prepare(work.clone(), false))
            .await
            .inspect_err(report_failure)?;
        if prepared.batch.has_writes() {
            self.change(home, work, Some(Box::new(prepared))).await
        } else {
            Ok(prepared.answer)
        }
    }

    /// Does the work after the home's earlier changes, and saves it. If `ready` is given, the first
    /// attempt uses it instead of preparing the work again.
    pub(super) async fn change(
        self: &Arc<Self>,
        home: Home,
        work: Arc<Work>,
        ready: Option<Box<Prepared>>,
    ) -> SharedResult<Answer> {
        // The large future is boxed only when its turn comes, so that waiting requests use little
        // memory.
        let saved = async {
            let _permit = self.unsaved_changes.acquire().await;
            let (answer, took, is_time_to_sweep) = Box::pin(self.save(work, ready)).await?;
            if is_time_to_sweep {
                Box::pin(self.save(Arc::new(Work::Sweep(answer.campaign)), None))
                    .await
                    .ok();
            }
            Ok((answer, took))
        };
        let took = |saved: &SharedResult<(Answer, Duration)>| {
            saved.as_ref().map_or(Duration::ZERO, |it| it.1)
        };
        let (answer, _) = self
            .writing
            .in_turn_with_cooldown(home, saved, took)
            .await
            .inspect_err(|error| report_failure(error))?;
        if answer.saved {
            METRICS.database_failing.set(0);
        }
        Ok(answer)
    }

    /// Prepares and commits the work, and starts again if it is stale. Returns the answer, how long
    /// the writer spent on it, and whether the campaign's offers are due for a sweep.
    async fn save(
        self: &Arc<Self>,
        work: Arc<Work>,
        mut ready: Option<Box<Prepared>>,
    ) -> SharedResult<(Answer, Duration, bool)> {
        for attempt in 0..MOST_TRIES {
            let prepared = match ready.take() {
                Some(prepared) => *prepared,
                None => self.prepare(work.clone(), attempt == 0).await?,
            };
            let Prepared {
                answer,
                batch,
                to_cache,
                is_guessed,
                deletes,
                is_time_to_sweep,
            } = prepared;
            let written = if batch.has_writes() || is_guessed {
                self.write(batch).await
            } else {
                Ok(Duration::ZERO)
            };
            let took = match written {
                Err(error) if matches!(*error, store::Error::Stale | store::Error::IdTaken) => {
                    continue;
                }
                written => written?,
            };
            if let Some((lookup, stored)) = to_cache {
                self.cache.insert(lookup, stored);
            }
            if deletes {
                self.purge_deleted().await;
            }
            return Ok((answer, took, is_time_to_sweep));
        }
        Err(store::Error::Stale.into())
    }

    pub(super) async fn write(&self, batch: Batch) -> Written {
        let stopped = || Err(store::Error::Other("the writer has stopped".to_owned()).into());
        self.ask_writer(|reply| Job::Commit(batch, reply))
            .await
            .unwrap_or_else(stopped)
    }

    /// Removes the remaining copies of deleted data from the cache and the write-ahead log.
    pub(super) async fn purge_deleted(&self) {
        self.cache.clear();
        self.ask_writer(Job::EmptyLog).await;
    }
}

async fn sweep(engine: &Engine, campaign: CampaignId) -> store::Result<Prepared> {
    let mut db = engine.readers.acquire().await?;
    let lookup = Lookup::by_id(campaign);
    let (Some(StoredCampaign { head, campaign, .. }), _) =
        engine.cache.load(&mut db, lookup).await?
    else {
        return Ok(Prepared::default());
    };
    let mut batch = Batch::expecting(lookup, Some(&head));
    store::offers::sweep(&mut db, &mut batch, &head, &campaign).await?;
    Ok(Prepared {
        batch,
        ..Prepared::default()
    })
}
