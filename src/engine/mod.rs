//! This module runs every command, button press and timer, whether it comes from Discord or the
//! terminal.
//!
//! A worker thread runs the command on a copy of the campaign, and prepares a batch of writes. A
//! single writer task commits the batch if the campaign has not changed meanwhile, and only then
//! does the reply go out. A slow command therefore holds up its own server, and no other.

mod admission;
mod answer;
mod cards;
mod commit;
mod controls;
mod dice;
mod membership;
mod messages;
mod perform;
mod pictures;
mod prepare;
mod privacy;
mod reader;
mod recent_ids;
mod request;
mod save;
mod server_queue;
mod size_limit;
mod timers;
mod workers;
mod writer;

use std::{
    path::Path,
    sync::{Arc, Mutex, atomic::AtomicU64},
    time::Instant,
};

use tokio::sync::{Semaphore, mpsc, oneshot};

use self::{
    commit::Work, messages::CardMessages, recent_ids::RecentIds, request::Task,
    server_queue::FairQueue, workers::Workers, writer::Job,
};
use crate::{
    campaign::post::PostMessage,
    handler::{Caller, Effect},
    ids::{ChannelId, Home, InteractionId},
    metrics::METRICS,
    rules::Rules,
    store::{self, batch::Batch, cache::Cache},
    views,
};

pub use self::{
    admission::Admission,
    answer::Answer,
    membership::Membership,
    request::{Input, Request},
};

pub fn unix_time() -> i64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| since.as_secs().cast_signed())
}

/// Logs a database error, and marks the database as failing in the metrics.
fn report_failure(error: &store::Error) {
    tracing::error!(%error, "the database failed");
    METRICS.database_failing.set(1);
}

pub struct Engine {
    /// This channel leads to the writer task.
    jobs: mpsc::Sender<Job>,
    readers: store::Readers,
    cache: Cache,
    workers: Workers,
    /// Each home takes turns separately for reading, writing and drawing, so that a read never
    /// queues behind a change or a picture.
    reading: FairQueue,
    writing: FairQueue,
    unsaved_changes: Semaphore,
    drawing: FairQueue,
    seen: RecentIds,
    messages: Mutex<CardMessages>,
    /// This is the highest id that this process has given to a new campaign.
    last_campaign: AtomicU64,
    /// These are the games that a new campaign plays.
    rules: Rules,
}

impl Engine {
    pub async fn open(database: &Path, rules: Rules) -> store::Result<Self> {
        let (connection, readers) = store::open(database).await?;
        Ok(Self {
            jobs: writer::spawn(connection),
            readers,
            cache: Cache::default(),
            workers: Workers::new(),
            reading: FairQueue::default(),
            writing: FairQueue::default(),
            unsaved_changes: Semaphore::new(commit::MOST_UNSAVED_CHANGES),
            drawing: FairQueue::default(),
            seen: RecentIds::default(),
            messages: CardMessages::new(),
            last_campaign: AtomicU64::default(),
            rules,
        })
    }

    /// Runs a request, saves what it changes and draws its pictures. Any failure becomes a refusal
    /// in the answer.
    pub async fn handle(self: &Arc<Self>, mut request: Request) -> Answer {
        let started = Instant::now();
        let interaction = request.interaction;
        let Caller { user, home, .. } = request.caller;
        let mut task = request.input.task();
        // The task has its own copy of the options. An attached file can be large, so the request's
        // copy is freed.
        if let Input::Command(invocation) = &mut request.input {
            invocation.args.clear();
        }
        if let Ok(Task::Run(_, invocation, _)) = &mut task {
            invocation.args.extend(request.filled.clone());
        }
        let command = match task {
            Ok(Task::Run(command, ..)) => command.name,
            Ok(_) => "button",
            Err(_) => "unknown",
        };
        let written = request::long_texts(&request, &task);
        let mut picture = request.picture.take();
        let mut answer = match task {
            _ if !self.seen.insert(interaction) => Answer::default(),
            _ if matches!(request.input, Input::Form(_)) && request.filled.is_empty() => {
                Answer::refusal(
                    user,
                    "I could not read what you typed in that form, so nothing was changed. Type the command with its options instead, and please tell whoever hosts the bot.",
                )
            }
            // Discord accepts a form that holds only spaces, which the command would treat as
            // options that were left out.
            _ if !request.filled.is_empty()
                && request.filled.values().all(|text| text.trim().is_empty()) =>
            {
                Answer::refusal(
                    user,
                    "That form is blank, so nothing was changed. Open it again, and type something.",
                )
            }
            Ok(task) => self.answer(request, task).await,
            Err(refusal) => Answer::refusal(user, &refusal.text),
        };
        for reply in &mut answer.replies {
            views::table::post::attach_draft(reply, &written);
            reply
                .card
                .files
                .extend(picture.take_if(|_| reply.route.post.is_some()));
            pictures::draw(reply, &self.drawing, home).await;
        }
        let outcome = answer.outcome();
        let took = started.elapsed();
        METRICS.count(outcome, took);
        // The log must hold no user's id and nothing that a user typed, because it cannot be erased
        // on request.
        tracing::debug!(%interaction, command, outcome, micros = took.as_micros() as u64, "answered");
        answer
    }

    async fn answer(self: &Arc<Self>, request: Request, task: Task) -> Answer {
        let Caller { user, home, .. } = request.caller;
        let effect = match &task {
            Task::Run(command, ..) => command.kind.effect,
            Task::Press(_) => Effect::Changes,
        };
        if effect == Effect::None
            && let Some(answer) = prepare::without_campaign(self.rules, &request, &task)
        {
            return answer;
        }
        let work = Arc::new(Work::Request(Box::new(request), task));
        let answered = match effect {
            Effect::Changes => self.change(home, work, None).await,
            _ => self.read(home, work).await,
        };
        match answered {
            Ok(answer) if answer.erases_caller => match self.erase(user).await {
                Ok(()) => answer,
                Err(_) => Answer::half_erased(user),
            },
            Ok(answer) => answer,
            Err(error) => Answer::not_saved(user, &error),
        }
    }

    /// Records that Discord refused a step's reply, so that the next reply in that channel reports
    /// the step.
    pub async fn note_undelivered(&self, step: InteractionId) {
        let mut batch = Batch::default();
        if batch.mark_undelivered(&[step], true).is_ok() {
            self.write(batch)
                .await
                .inspect_err(|error| report_failure(error))
                .ok();
        }
    }

    /// Records the messages that show a post, so that the Apps menu can find the post.
    pub async fn note_post(&self, step: InteractionId, messages: &[PostMessage]) {
        let mut batch = Batch::default();
        batch.save_post_messages(step, messages);
        self.write(batch)
            .await
            .inspect_err(|error| report_failure(error))
            .ok();
    }

    pub async fn recorded_channels(&self) -> store::Result<Vec<(Home, ChannelId)>> {
        store::posts::recorded_channels(&mut *self.readers.acquire().await?).await
    }

    /// Returns the id that stands for a user or a channel named at the terminal.
    pub async fn terminal_id(&self, name: &str) -> anyhow::Result<u64> {
        let number = self
            .ask_writer(|reply| Job::TerminalName(name.to_owned(), reply))
            .await;
        Ok(number.ok_or_else(|| anyhow::anyhow!("the writer has stopped"))??)
    }

    /// Finishes the commands that are waiting, and closes the database.
    pub async fn close(&self) {
        self.save_messages().await;
        self.readers.close().await;
        self.ask_writer(Job::Close).await;
    }

    /// Sends a job to the writer and waits for the result. Returns `None` if the writer stops or
    /// drops the job without answering.
    async fn ask_writer<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).await.ok()?;
        answer.await.ok()
    }
}
