//! The one task that writes. Commands that are waiting together share a commit.

use tokio::sync::{mpsc, oneshot};

use super::{Answer, Request, transact::transact};
use crate::store::{self, Connection};

const QUEUE: usize = 1024;
const BATCH: usize = 64;

pub enum Job {
    Request(Request, oneshot::Sender<Answer>),
    TerminalName(String, oneshot::Sender<store::Result<u64>>),
    Close(oneshot::Sender<()>),
}

pub fn spawn(db: Connection) -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel(QUEUE);
    tokio::spawn(serve(db, queue));
    jobs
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
                Job::TerminalName(name, sender) => {
                    drop(sender.send(store::terminal_names::number(&mut db, &name).await))
                }
                Job::Close(sender) => {
                    queue.close();
                    closers.push(sender);
                }
            }
        }
        for (sender, answer) in senders.into_iter().zip(answer_all(&mut db, &requests).await) {
            drop(sender.send(answer));
        }
    }
    if let Err(error) = store::close(db).await {
        tracing::error!(%error, "the database did not close cleanly");
    }
    drop(closers);
}

async fn answer_all(db: &mut Connection, requests: &[Request]) -> Vec<Answer> {
    if requests.len() > 1
        && let Ok(answers) = commit(db, requests).await
    {
        return answers;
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
    let mut transaction = store::begin_writing(db).await?;
    let mut answers = Vec::with_capacity(requests.len());
    for request in requests {
        answers.push(transact(&mut transaction, request).await?);
    }
    transaction.commit().await?;
    Ok(answers)
}
