//! The one thread that writes. Commands that are waiting together share a commit.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::{
    Answer,
    membership::{self, Membership},
    transact::{Work, transact},
};
use crate::{
    ids::ApplicationId,
    store::{self, Connection, batch::Batch, cache::Cache},
};

const QUEUE: usize = 1024;
const BATCH: usize = 64;

/// The error is shared by all the work that a locked database held up.
pub type Written = Result<Answer, Arc<store::Error>>;

pub enum Job {
    Work(Box<Work>, oneshot::Sender<Written>),
    Membership(ApplicationId, Membership, oneshot::Sender<bool>),
    TerminalName(String, oneshot::Sender<store::Result<u64>>),
    Close(oneshot::Sender<()>),
}

/// On a thread of its own, a long command holds up neither the gateway nor the replies.
pub fn spawn(db: Connection, cache: Arc<Cache>) -> std::io::Result<mpsc::Sender<Job>> {
    let ((jobs, queue), runtime) = (mpsc::channel(QUEUE), tokio::runtime::Handle::current());
    std::thread::Builder::new()
        .name("writer".to_owned())
        .spawn(move || runtime.block_on(serve(db, &cache, queue)))?;
    Ok(jobs)
}

async fn serve(mut db: Connection, cache: &Cache, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut closers) = (Vec::new(), Vec::new());
    while queue.recv_many(&mut jobs, BATCH).await > 0 {
        let (mut works, mut senders) = (Vec::new(), Vec::new());
        for job in jobs.drain(..) {
            match job {
                Job::Work(work, sender) => {
                    works.push(*work);
                    senders.push(sender);
                }
                Job::Membership(bot, news, sender) => _ = sender.send(note(&mut db, cache, bot, &news).await),
                Job::TerminalName(name, sender) => {
                    drop(sender.send(store::terminal_names::number(&mut db, &name).await))
                }
                Job::Close(sender) => {
                    queue.close();
                    closers.push(sender);
                }
            }
        }
        let answers = answer_all(&mut db, cache, &works).await;
        if answers.iter().flatten().any(|answer| answer.deleted) {
            shred(&mut db, cache).await;
        }
        for (sender, answer) in senders.into_iter().zip(answers) {
            drop(sender.send(answer));
        }
    }
    if let Err(error) = store::close(db).await {
        tracing::error!(%error, "the database did not close cleanly");
    }
    drop(closers);
}

async fn note(db: &mut Connection, cache: &Cache, bot: ApplicationId, news: &Membership) -> bool {
    let noted = in_transaction(db, async |db, batch| {
        std::mem::take(batch).run(db).await?;
        membership::record(db, bot, news).await
    });
    let noted = noted.await.inspect_err(|error| tracing::error!(%error, "cannot note the bot's servers"));
    if matches!(news, Membership::Over(_)) {
        shred(db, cache).await;
    }
    noted.is_ok()
}

async fn shred(db: &mut Connection, cache: &Cache) {
    cache.clear();
    if let Err(error) = store::shred_log(db).await {
        tracing::warn!(%error, "cannot empty the write-ahead log");
    }
}

async fn answer_all(db: &mut Connection, cache: &Cache, works: &[Work]) -> Vec<Written> {
    if works.is_empty() {
        return Vec::new();
    }
    match commit(db, cache, works).await {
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
        match commit(db, cache, std::slice::from_ref(work)).await {
            Ok(answer) => answers.extend(answer.into_iter().map(Ok)),
            Err(error) => answers.push(Err(error.into())),
        }
    }
    answers
}

async fn commit(db: &mut Connection, cache: &Cache, works: &[Work]) -> store::Result<Vec<Answer>> {
    in_transaction(db, async |db, batch| {
        let mut answers = Vec::with_capacity(works.len());
        for work in works {
            answers.push(transact(db, batch, cache, work).await?);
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
