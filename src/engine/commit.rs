//! Preparing work on a worker thread, having the writer commit it, and starting again if it has gone stale.

use std::{sync::Arc, time::Duration};

use super::{
    Answer, Engine, Request, prepare, privacy, report,
    request::Task,
    timers::{
        Ring, {self},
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

/// A server's changes take turns, so only another process or a wrong guess makes one stale.
const MOST_TRIES: u32 = 32;
/// A change holds a copy of its campaign until it is saved, so in a burst the rest wait before they make theirs.
pub const MOST_UNSAVED_CHANGES: usize = 128;

/// An error is shared by all the work that a failed commit held.
pub type Outcome<T> = Result<T, Arc<store::Error>>;

pub enum Work {
    Request(Box<Request>, Task),
    Ring(Ring),
    /// Take a user out of one campaign.
    Erase(CampaignId, Home, UserId),
    /// Drop a campaign's buttons that can never act again.
    Sweep(CampaignId),
}

/// Work that has been done in memory, and not yet saved.
#[derive(Default)]
pub struct Prepared {
    pub answer: Answer,
    /// What to write. It starts by checking that the campaign is still the one that the work saw.
    pub batch: Batch,
    /// The campaign as the batch leaves it.
    pub to_cache: Option<(Lookup, StoredCampaign)>,
    /// The work saw a guess at the campaign, so the batch has to be run even if it writes nothing.
    pub is_guessed: bool,
    /// The batch deletes something that must not stay on the disk.
    pub deletes: bool,
    pub is_time_to_sweep: bool,
}

impl Engine {
    /// Runs something whose cost depends on its input, away from the threads that serve every other request.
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
                Work::Ring(ring) => timers::prepare(engine, ring).await?,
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

    /// Answers without waiting for the server's changes, unless there turns out to be something to store.
    pub(super) async fn read(self: &Arc<Self>, home: Home, work: Arc<Work>) -> Outcome<Answer> {
        let prepared = self
            .reading
            .in_turn(home, self.prepare(work.clone(), false))
            .await
            .inspect_err(report)?;
        if prepared.batch.has_writes() {
            self.change(home, work, Some(Box::new(prepared))).await
        } else {
            Ok(prepared.answer)
        }
    }

    /// Does the work after the server's earlier changes, and saves it.
    pub(super) async fn change(
        self: &Arc<Self>,
        home: Home,
        work: Arc<Work>,
        ready: Option<Box<Prepared>>,
    ) -> Outcome<Answer> {
        // The future is boxed once its turn comes, so that the many requests that wait carry no room for it.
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
        let took =
            |saved: &Outcome<(Answer, Duration)>| saved.as_ref().map_or(Duration::ZERO, |it| it.1);
        let (answer, _) = self
            .writing
            .in_turn_with_rest(home, saved, took)
            .await
            .inspect_err(|error| report(error))?;
        if answer.saved {
            METRICS.database_failing.set(0);
        }
        Ok(answer)
    }

    /// Returns the answer, how long the writer spent on it, and whether the campaign is due for a sweep.
    async fn save(
        self: &Arc<Self>,
        work: Arc<Work>,
        mut ready: Option<Box<Prepared>>,
    ) -> Outcome<(Answer, Duration, bool)> {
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
                self.shred().await;
            }
            return Ok((answer, took, is_time_to_sweep));
        }
        Err(store::Error::Stale.into())
    }

    pub(super) async fn write(&self, batch: Batch) -> Written {
        let stopped = || Err(store::Error::Other("the writer has stopped".to_owned()).into());
        self.ask(|reply| Job::Commit(batch, reply))
            .await
            .unwrap_or_else(stopped)
    }

    /// Clears what was just deleted out of memory and out of the write-ahead log.
    pub(super) async fn shred(&self) {
        self.cache.clear();
        self.ask(Job::EmptyLog).await;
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
