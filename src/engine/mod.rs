//! The one path that every command and button takes: find the campaign, skip a replay, run the
//! command, save in one transaction, and only then reply.

mod answer;
mod controls;
mod dice;
mod lanes;
mod membership;
mod perform;
mod pictures;
mod privacy;
mod reader;
mod seen;
mod timers;
mod transact;
mod writer;

use std::{collections::BTreeMap, path::Path, time::Instant};

use tokio::sync::{mpsc, oneshot};

pub use self::{answer::Answer, membership::Membership};
use self::{controls::Control, lanes::Lane, seen::Seen, writer::Job};
use crate::{
    campaign::invocation::Invocation,
    commands::{self, Caller, Effect},
    ids::{CampaignId, InteractionId},
    metrics::METRICS,
    store,
};

#[derive(Clone, Debug)]
pub struct Request {
    pub interaction: InteractionId,
    pub caller: Caller,
    pub input: Input,
    /// What was filled in, if the press is a form's.
    pub filled: BTreeMap<String, String>,
    /// The next faces, as set at the terminal.
    pub set_faces: Vec<u32>,
}

impl Request {
    pub fn new(interaction: InteractionId, caller: Caller, input: Input) -> Self {
        Self { interaction, caller, input, filled: BTreeMap::new(), set_faces: Vec::new() }
    }
}

pub fn unix_time() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs().cast_signed())
}

#[derive(Clone, Debug)]
pub enum Input {
    Command(Invocation),
    /// The id of a button or a menu entry.
    Press(String),
    /// A nudge or a deadline.
    Timer(CampaignId),
}

pub struct Engine {
    jobs: mpsc::Sender<Job>,
    readers: store::Readers,
    reading: Lane,
    writing: Lane,
    drawing: Lane,
    seen: Seen,
}

impl Engine {
    pub async fn open(database: &Path) -> store::Result<Self> {
        let (connection, readers) = store::open(database).await?;
        let (jobs, [reading, writing, drawing]) = (writer::spawn(connection)?, Default::default());
        Ok(Self { jobs, readers, reading, writing, drawing, seen: Seen::default() })
    }

    pub async fn handle(&self, request: Request) -> Answer {
        let (started, interaction, home) = (Instant::now(), request.interaction, request.caller.home);
        let command = match &request.input {
            Input::Command(invocation) => {
                commands::listed(&invocation.command).map_or("unknown", |it| it.name)
            }
            _ => "button",
        };
        let mut answer = self.answer(request).await;
        for reply in &mut answer.replies {
            pictures::draw(reply, &self.drawing, home).await;
        }
        let (outcome, took) = (answer.outcome(), started.elapsed());
        METRICS.count(outcome, took);
        // Nothing that a user typed, and no user's id: a log cannot be erased.
        tracing::debug!(%interaction, command, outcome, micros = took.as_micros() as u64, "answered");
        answer
    }

    async fn answer(&self, mut request: Request) -> Answer {
        if !self.seen.insert(request.interaction) {
            return Answer::default();
        }
        if let Input::Press(id) = &request.input
            && let Some(Control::Reading(invocation)) = Control::parse(id)
        {
            request.input = Input::Command(invocation);
        }
        let Caller { user, home, .. } = request.caller;
        if let Some(answer) = self.read(&request).await {
            return answer;
        }
        let answer = self.writing.in_turn_with_rest(home, self.write(request), |answer| answer.took).await;
        answer.unwrap_or_else(|| Answer::too_busy(user))
    }

    /// `None` for what takes the writer.
    async fn read(&self, request: &Request) -> Option<Answer> {
        let (Input::Command(invocation), Caller { user, home, .. }) = (&request.input, &request.caller)
        else {
            return None;
        };
        let Some(command) = commands::listed(&invocation.command) else {
            return Some(Answer::refusal(*user, &perform::unknown_command().text));
        };
        // Boxed, so that the many requests that only write do not carry room for it.
        let read = || Box::pin(reader::answer(&self.readers, command, invocation, request));
        let read = match command.kind.effect {
            Effect::Changes => return None,
            Effect::None => read().await,
            Effect::Reads => {
                let in_turn = self.reading.in_turn(*home, async { read().await }).await;
                in_turn.unwrap_or_else(|| Ok(Some(Answer::too_busy(*user))))
            }
        };
        read.unwrap_or_else(|error| Some(Answer::not_saved(*user, &error)))
    }

    async fn write(&self, request: Request) -> Answer {
        let user = request.caller.user;
        let answer = self.ask(|reply| Job::Request(request, reply)).await;
        let stopped = || Answer::not_saved(user, &store::Error::Other("the writer has stopped".to_owned()));
        let answer = answer.unwrap_or_else(stopped);
        if answer.saved {
            METRICS.database_failing.set(0);
        }
        answer
    }

    /// The number that stands for a user or a channel named at the terminal.
    pub async fn terminal_number(&self, name: &str) -> anyhow::Result<u64> {
        let number = self.ask(|reply| Job::TerminalName(name.to_owned(), reply)).await;
        Ok(number.ok_or_else(|| anyhow::anyhow!("the writer has stopped"))??)
    }

    /// Finishes the commands that are waiting, and closes the database.
    pub async fn close(&self) {
        self.readers.close().await;
        self.ask(Job::Close).await;
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).await.ok()?;
        answer.await.ok()
    }
}
