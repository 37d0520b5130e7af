//! The one thread that writes. Commands that are waiting together share a commit.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::{
    Answer, Request,
    membership::{self, Membership},
    transact::transact,
};
use crate::{
    ids::ApplicationId,
    store::{self, Connection, batch::Batch},
};

const QUEUE: usize = 1024;
const BATCH: usize = 64;

pub enum Job {
    Request(Request, oneshot::Sender<Answer>),
    Membership(ApplicationId, Membership, oneshot::Sender<bool>),
    TerminalName(String, oneshot::Sender<store::Result<u64>>),
    Close(oneshot::Sender<()>),
}

/// On a thread of its own, a long command holds up neither the gateway nor the replies.
pub fn spawn(db: Connection) -> std::io::Result<mpsc::Sender<Job>> {
    let ((jobs, queue), runtime) = (mpsc::channel(QUEUE), tokio::runtime::Handle::current());
    std::thread::Builder::new()
        .name("writer".to_owned())
        .spawn(move || runtime.block_on(serve(db, queue)))?;
    Ok(jobs)
}

async fn serve(mut db: Connection, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut closers) = (Vec::new(), Vec::new());
    while queue.recv_many(&mut jobs, BATCH).await > 0 {
        let (mut requests, mut senders) = (Vec::new(), Vec::new());
        for job in jobs.drain(..) {
            match job {
                Job::Request(request, sender) => {
                    requests.push(request);
                    senders.push(sender);
                }
                Job::Membership(bot, news, sender) => drop(sender.send(note(&mut db, bot, &news).await)),
                Job::TerminalName(name, sender) => {
                    drop(sender.send(store::terminal_names::number(&mut db, &name).await))
                }
                Job::Close(sender) => {
                    queue.close();
                    closers.push(sender);
                }
            }
        }
        let answers = answer_all(&mut db, &requests).await;
        if answers.iter().any(|answer| answer.deleted) {
            shred(&mut db).await;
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

async fn note(db: &mut Connection, bot: ApplicationId, news: &Membership) -> bool {
    let noted = async {
        Batch::begin().run(db).await?;
        membership::record(db, bot, news).await?;
        Batch::default().commit(db).await
    };
    let noted = noted.await;
    if let Err(error) = &noted {
        tracing::error!(%error, "cannot note the bot's servers");
        store::roll_back(db).await;
    }
    if matches!(news, Membership::Over(_)) {
        shred(db).await;
    }
    noted.is_ok()
}

async fn shred(db: &mut Connection) {
    if let Err(error) = store::shred_log(db).await {
        tracing::warn!(%error, "cannot empty the write-ahead log");
    }
}

async fn answer_all(db: &mut Connection, requests: &[Request]) -> Vec<Answer> {
    if requests.is_empty() {
        return Vec::new();
    }
    match commit(db, requests).await {
        Ok(answers) => return answers,
        // Each would only wait for the lock again.
        Err(error) if requests.len() == 1 || matches!(error, store::Error::Locked) => {
            return requests.iter().map(|request| Answer::not_saved(request.caller.user, &error)).collect();
        }
        Err(_) => {}
    }
    // One campaign's fault must not fail the others that shared its commit.
    let mut answers = Vec::new();
    for request in requests {
        match commit(db, std::slice::from_ref(request)).await {
            Ok(answer) => answers.extend(answer),
            Err(error) => answers.push(Answer::not_saved(request.caller.user, &error)),
        }
    }
    answers
}

async fn commit(db: &mut Connection, requests: &[Request]) -> store::Result<Vec<Answer>> {
    let all = async {
        let (mut batch, mut answers) = (Batch::begin(), Vec::with_capacity(requests.len()));
        for request in requests {
            answers.push(transact(db, &mut batch, request).await?);
        }
        batch.commit(db).await.map(|()| answers)
    };
    // A handler's panic is caught nearer to it. Any other would end the writer, and every later command.
    let answers = AssertUnwindSafe(all).catch_unwind().await;
    let answers =
        answers.unwrap_or_else(|_| Err(store::Error::Other("saving a command panicked".to_owned())));
    if answers.is_err() {
        store::roll_back(db).await;
    }
    answers
}
