//! This module is the only task that writes to the database. It runs no commands: it receives
//! finished batches, and commits those that are waiting in one transaction.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout_at},
};

use super::{Membership, commit::SharedResult, membership};
use crate::{
    ids::ApplicationId,
    metrics::METRICS,
    store::{
        Connection,
        batch::Batch,
        {self},
    },
};

const QUEUE: usize = 1024;
const BATCH: usize = 64;
/// Under load, the writer waits this long for more batches to arrive, because a commit costs as
/// much as several steps.
const BATCH_DELAY: Duration = Duration::from_millis(4);
const MAINTAIN_EVERY: Duration = Duration::from_secs(600);
/// An open read can keep the write-ahead log from being emptied, so the writer tries again after
/// this long.
const RETRY_TRUNCATE: Duration = Duration::from_secs(2);

/// On success, the batch is safely on the disk and this holds the time that the writer spent on it.
pub type Written = SharedResult<Duration>;

pub enum Job {
    Commit(Batch, oneshot::Sender<Written>),
    Membership(ApplicationId, Membership, oneshot::Sender<bool>),
    TerminalName(String, oneshot::Sender<store::Result<u64>>),
    EmptyLog(oneshot::Sender<()>),
    Close(oneshot::Sender<()>),
}

/// Starts the writer as an async task. SQLite already works on its own thread, and a second
/// dedicated thread would have to be woken for every statement.
pub fn spawn(db: Connection) -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel(QUEUE);
    tokio::spawn(serve(db, queue));
    jobs
}

async fn serve(mut db: Connection, mut queue: mpsc::Receiver<Job>) {
    let mut jobs = Vec::new();
    let mut closers = Vec::new();
    // The previous process may have stopped before it could empty the write-ahead log.
    let mut maintenance = Maintenance {
        due: Instant::now(),
        has_deleted: true,
    };
    loop {
        maintenance.do_if_due(&mut db).await;
        METRICS.note_writer_idle();
        if timeout_at(maintenance.due, queue.recv_many(&mut jobs, BATCH)).await == Ok(0) {
            break;
        }
        METRICS.note_writer_busy();
        let mut commits = Vec::new();
        for job in jobs.drain(..) {
            match job {
                Job::Commit(batch, sender) => commits.push((batch, sender)),
                Job::Membership(bot, news, sender) => {
                    _ = sender.send(save_membership(&mut db, bot, &news).await)
                }
                Job::TerminalName(name, sender) => {
                    drop(sender.send(store::terminal_names::id_for(&mut db, &name).await))
                }
                Job::EmptyLog(_done) => maintenance.empty_log(&mut db).await,
                Job::Close(sender) => {
                    queue.close();
                    closers.push(sender);
                }
            }
        }
        let count = commits.len();
        if count > 0 {
            commit_together(&mut db, commits).await;
        }
        if count > 1 && count + queue.len() < BATCH / 2 {
            tokio::time::sleep(BATCH_DELAY).await;
        }
    }
    if let Err(error) = store::close(db).await {
        tracing::error!(%error, "the database did not close cleanly");
    }
    drop(closers);
}

async fn save_membership(db: &mut Connection, bot: ApplicationId, news: &Membership) -> bool {
    let recorded = async {
        store::begin(db).await?;
        membership::record(db, bot, news).await
    };
    let recorded = recorded.await;
    let noted = commit_or_roll_back(db, recorded).await;
    noted
        .inspect_err(|error| tracing::error!(%error, "cannot note the bot's servers"))
        .is_ok()
}

/// This schedules the writer's periodic work: dropping expired offers and emptying the write-ahead
/// log.
struct Maintenance {
    due: Instant,
    /// Something that was deleted may still be in the write-ahead log.
    has_deleted: bool,
}

impl Maintenance {
    async fn do_if_due(&mut self, db: &mut Connection) {
        if self.due > Instant::now() {
            return;
        }
        self.due = Instant::now() + MAINTAIN_EVERY;
        if let Err(error) = store::offers::expire(db, super::unix_time()).await {
            tracing::warn!(%error, "cannot drop the imports that were never confirmed");
        }
        if self.has_deleted {
            self.empty_log(db).await;
        }
    }

    async fn empty_log(&mut self, db: &mut Connection) {
        let emptied = store::truncate_wal(db).await;
        let is_first_try = !self.has_deleted;
        self.has_deleted = !matches!(emptied, Ok(true));
        if self.has_deleted {
            self.due = Instant::now() + RETRY_TRUNCATE;
        }
        if self.has_deleted && is_first_try {
            tracing::warn!(error = ?emptied.err(), "cannot empty the write-ahead log yet, and will keep trying");
        }
    }
}

async fn commit_together(db: &mut Connection, commits: Vec<(Batch, oneshot::Sender<Written>)>) {
    let (batches, senders): (Vec<_>, Vec<_>) = commits.into_iter().unzip();
    let mut times = Vec::new();
    let mut at_fault = None;
    let ran = async {
        store::begin(db).await?;
        for (at, batch) in batches.into_iter().enumerate() {
            let started = Instant::now();
            match batch.run(db).await {
                Ok(()) => times.push(Some(started.elapsed())),
                // A stale batch has stopped at its first statement, so the others can go on.
                Err(store::Error::Stale) => times.push(None),
                Err(error) => {
                    at_fault = Some(at);
                    return Err(error);
                }
            }
        }
        Ok(())
    };
    let ran = ran.await;
    let committed = commit_or_roll_back(db, ran).await.map_err(Arc::new);
    let stale = Arc::new(store::Error::Stale);
    for (at, sender) in senders.into_iter().enumerate() {
        let written = match &committed {
            Ok(()) => times
                .get(at)
                .copied()
                .flatten()
                .ok_or_else(|| stale.clone()),
            // One batch's error must not fail the others in the transaction, so they are reported
            // as stale and will be tried again.
            Err(_) if at_fault.is_some_and(|other| other != at) => Err(stale.clone()),
            Err(error) => Err(error.clone()),
        };
        sender.send(written).ok();
    }
}

async fn commit_or_roll_back(db: &mut Connection, work: store::Result<()>) -> store::Result<()> {
    let result = if work.is_ok() {
        store::commit(db).await
    } else {
        work
    };
    if result.is_err() {
        store::roll_back(db).await;
    }
    result
}
