//! The one thread that writes. Commands that are waiting together share a commit.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures_util::FutureExt;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, timeout_at},
};

use super::{
    Answer,
    membership::{self, Membership},
    messages::Messages,
    save::Books,
    transact::{Work, transact},
};
use crate::{
    ids::{ApplicationId, InteractionId},
    rules::Rules,
    store::{self, Connection, batch::Batch, cache::Cache},
};

const QUEUE: usize = 1024;
const BATCH: usize = 64;
/// Under load the writer waits this long for more to join a commit, which costs as much as several steps.
const GATHERING: Duration = Duration::from_millis(4);
const CHORES_EVERY: Duration = Duration::from_secs(600);
/// A reader can keep the write-ahead log from being emptied.
const SHRED_AGAIN: Duration = Duration::from_secs(2);

/// The error is shared by all the work that a locked database held up.
pub type Written = Result<Answer, Arc<store::Error>>;

pub enum Job {
    Work(Box<Work>, oneshot::Sender<Written>),
    Membership(ApplicationId, Membership, oneshot::Sender<bool>),
    Messages(Messages, oneshot::Sender<()>),
    Undelivered(InteractionId, oneshot::Sender<store::Result<()>>),
    TerminalName(String, oneshot::Sender<store::Result<u64>>),
    Close(oneshot::Sender<()>),
}

/// On a thread of its own, a long command holds up neither the gateway nor the replies.
pub fn spawn(db: Connection, cache: Arc<Cache>, rules: Rules) -> std::io::Result<mpsc::Sender<Job>> {
    let ((jobs, queue), runtime) = (mpsc::channel(QUEUE), tokio::runtime::Handle::current());
    std::thread::Builder::new()
        .name("writer".to_owned())
        .spawn(move || runtime.block_on(serve(db, &cache, rules, queue)))?;
    Ok(jobs)
}

async fn serve(mut db: Connection, cache: &Cache, rules: Rules, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut closers) = (Vec::new(), Vec::new());
    // The last process may have stopped before it could empty the log.
    let mut chores = Chores { due: Instant::now(), has_deleted: true };
    loop {
        chores.do_if_due(&mut db).await;
        if timeout_at(chores.due, queue.recv_many(&mut jobs, BATCH)).await == Ok(0) {
            break;
        }
        let (mut works, mut senders) = (Vec::new(), Vec::new());
        for job in jobs.drain(..) {
            match job {
                Job::Work(work, sender) => {
                    works.push(*work);
                    senders.push(sender);
                }
                Job::Membership(bot, news, sender) => {
                    let noted = note(&mut db, bot, &news).await;
                    if matches!(news, Membership::Over(_)) {
                        chores.shred(&mut db, cache).await;
                    }
                    sender.send(noted).ok();
                }
                Job::Messages(messages, _done) => {
                    let saved = in_transaction(&mut db, async |db, batch| {
                        for ((campaign, card), message) in messages {
                            batch.message(campaign, card, message);
                            std::mem::take(batch).run(db).await?;
                        }
                        Ok(())
                    });
                    saved.await.inspect_err(super::report).ok();
                }
                Job::Undelivered(step, sender) => {
                    drop(sender.send(store::journal::mark_undelivered(&mut db, step).await))
                }
                Job::TerminalName(name, sender) => {
                    drop(sender.send(store::terminal_names::number(&mut db, &name).await))
                }
                Job::Close(sender) => {
                    queue.close();
                    closers.push(sender);
                }
            }
        }
        let answers = answer_all(&mut db, cache, rules, &works).await;
        if answers.iter().flatten().any(|answer| answer.deleted) {
            chores.shred(&mut db, cache).await;
        }
        for (sender, answer) in senders.into_iter().zip(answers) {
            drop(sender.send(answer));
        }
        if works.len() > 1 && works.len() + queue.len() < BATCH / 2 {
            std::thread::sleep(GATHERING);
        }
    }
    if let Err(error) = store::close(db).await {
        tracing::error!(%error, "the database did not close cleanly");
    }
    drop(closers);
}

async fn note(db: &mut Connection, bot: ApplicationId, news: &Membership) -> bool {
    let noted = in_transaction(db, async |db, batch| {
        std::mem::take(batch).run(db).await?;
        membership::record(db, bot, news).await
    });
    noted.await.inspect_err(|error| tracing::error!(%error, "cannot note the bot's servers")).is_ok()
}

/// What the writer does unasked.
struct Chores {
    due: Instant,
    /// Something that was deleted may still be in the write-ahead log.
    has_deleted: bool,
}

impl Chores {
    async fn do_if_due(&mut self, db: &mut Connection) {
        if self.due > Instant::now() {
            return;
        }
        self.due = Instant::now() + CHORES_EVERY;
        if let Err(error) = store::offers::expire(db, super::unix_time()).await {
            tracing::warn!(%error, "cannot drop the imports that were never confirmed");
        }
        if self.has_deleted {
            self.empty_log(db).await;
        }
    }

    async fn shred(&mut self, db: &mut Connection, cache: &Cache) {
        cache.clear();
        self.empty_log(db).await;
    }

    async fn empty_log(&mut self, db: &mut Connection) {
        let emptied = store::shred_log(db).await;
        let is_first_try = !self.has_deleted;
        self.has_deleted = !matches!(emptied, Ok(true));
        if self.has_deleted {
            self.due = Instant::now() + SHRED_AGAIN;
        }
        if self.has_deleted && is_first_try {
            tracing::warn!(error = ?emptied.err(), "cannot empty the write-ahead log yet, and will keep trying");
        }
    }
}

async fn answer_all(db: &mut Connection, cache: &Cache, rules: Rules, works: &[Work]) -> Vec<Written> {
    if works.is_empty() {
        return Vec::new();
    }
    match commit(db, cache, rules, works).await {
        Ok(answers) => return answers.into_iter().map(Ok).collect(),
        // Each would only wait for the lock again.
        Err(error) if works.len() == 1 || matches!(error, store::Error::Locked) => {
            return vec![Err(error.into()); works.len()];
        }
        Err(_) => {}
    }
    // One campaign's fault must not fail the others that shared its commit.
    let mut answers = Vec::new();
    for work in works {
        match commit(db, cache, rules, std::slice::from_ref(work)).await {
            Ok(answer) => answers.extend(answer.into_iter().map(Ok)),
            Err(error) => answers.push(Err(error.into())),
        }
    }
    answers
}

async fn commit(
    db: &mut Connection,
    cache: &Cache,
    rules: Rules,
    works: &[Work],
) -> store::Result<Vec<Answer>> {
    in_transaction(db, async |db, batch| {
        let mut answers = Vec::with_capacity(works.len());
        for work in works {
            answers.push(transact(Books { db, batch, cache }, rules, work).await?);
        }
        Ok(answers)
    })
    .await
}

/// `work` gets a batch that begins the transaction, and has to run that before anything else.
async fn in_transaction<T>(
    db: &mut Connection,
    work: impl AsyncFnOnce(&mut Connection, &mut Batch) -> store::Result<T>,
) -> store::Result<T> {
    let whole = async {
        let mut batch = Batch::begin();
        let result = work(db, &mut batch).await?;
        batch.commit(db).await.map(|()| result)
    };
    // A handler's panic is caught nearer to it. Any other would end the writer, and every later command.
    let result = AssertUnwindSafe(whole).catch_unwind().await;
    let result = result.unwrap_or_else(|_| Err(store::Error::Other("the writer panicked".to_owned())));
    if result.is_err() {
        store::roll_back(db).await;
    }
    result
}
