//! The one path that every command and button takes: find the campaign, skip a replay, run the
//! command, save in one transaction, and only then reply.

mod controls;
mod dice;
mod lanes;
mod membership;
mod perform;
mod pictures;
mod privacy;
mod reader;
mod timers;
mod transact;
mod writer;

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    path::Path,
    sync::Mutex,
    time::Instant,
};

use tokio::sync::{mpsc, oneshot};

pub use self::membership::Membership;
use self::{controls::Control, lanes::Lane, writer::Job};
use crate::{
    campaign::call::Call,
    commands::{self, Caller, Effect},
    ids::{CampaignId, InteractionId, UserId},
    metrics::METRICS,
    store,
    views::{Reply, Tone},
};

/// Refusals and reads leave no trace in the database, so their ids are remembered here for a while.
const IDS_REMEMBERED: usize = 8192;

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
    Command(Call),
    /// The id of a button or a menu entry.
    Press(String),
    /// A nudge or a deadline.
    Timer(CampaignId),
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// None at all, for an interaction that was seen before.
    pub replies: Vec<Reply>,
    /// Whether the game changed, so that the table should hear of it even if the reply is lost.
    pub saved: bool,
    /// Something went that must not stay on the disk.
    deleted: bool,
    failed: bool,
    /// The ids of the buttons that this press used up.
    pub spent: Vec<String>,
    pub set_faces_used: usize,
}

impl Answer {
    pub fn refusal(user: UserId, text: &str) -> Self {
        Self { replies: vec![Reply::refusal(user, text)], ..Self::default() }
    }

    fn not_saved(user: UserId, error: &store::Error) -> Self {
        tracing::error!(%error, "the database failed");
        METRICS.database_failing.set(1);
        let why = match error {
            store::Error::Full(_) => "My disk is full or failing",
            store::Error::ReadOnly(_) => "I cannot write to my database",
            store::Error::Locked => "My database is locked",
            store::Error::Damaged(_) => "My database is damaged",
            _ => "I could not use my database",
        };
        let text = format!(
            "{why}, so nothing was changed. Try again, and tell whoever hosts the bot if it goes on."
        );
        Self { failed: true, ..Self::refusal(user, &text) }
    }

    fn too_busy(user: UserId) -> Self {
        Self::refusal(
            user,
            "Too many commands are waiting here, so I left this one out. Try again in a minute.",
        )
    }

    fn outcome(&self) -> &'static str {
        match self.replies.first() {
            None => "replayed",
            _ if self.failed => "failed",
            _ if self.saved => "saved",
            Some(reply) if reply.tone == Tone::Refusal => "refused",
            _ => "shown",
        }
    }
}

pub struct Engine {
    jobs: mpsc::Sender<Job>,
    readers: store::Readers,
    reading: Lane,
    writing: Lane,
    drawing: Lane,
    seen: Mutex<(HashSet<InteractionId>, VecDeque<InteractionId>)>,
}

impl Engine {
    pub async fn open(database: &Path) -> store::Result<Self> {
        let (connection, readers) = store::open(database).await?;
        let (jobs, [reading, writing, drawing]) = (writer::spawn(connection)?, Default::default());
        Ok(Self { jobs, readers, reading, writing, drawing, seen: Mutex::default() })
    }

    pub async fn handle(&self, request: Request) -> Answer {
        let (started, interaction, home) = (Instant::now(), request.interaction, request.caller.home);
        let command = match &request.input {
            Input::Command(call) => commands::listed(&call.command).map_or("unknown", |it| it.name),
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
        if !self.is_new(request.interaction) {
            return Answer::default();
        }
        if let Input::Press(id) = &request.input
            && let Some(Control::Reading(call)) = Control::parse(id)
        {
            request.input = Input::Command(call);
        }
        let Caller { user, home, .. } = request.caller;
        if let Some(answer) = self.read(&request).await {
            return answer;
        }
        self.writing.in_turn(home, self.write(request)).await.unwrap_or_else(|| Answer::too_busy(user))
    }

    /// `None` for what takes the writer.
    async fn read(&self, request: &Request) -> Option<Answer> {
        let (Input::Command(call), Caller { user, home, .. }) = (&request.input, &request.caller) else {
            return None;
        };
        let Some(command) = commands::listed(&call.command) else {
            return Some(Answer::refusal(*user, &perform::unknown_command().text));
        };
        // Boxed, so that the many requests that only write do not carry room for it.
        let read = || Box::pin(reader::answer(&self.readers, command, call, request));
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

    fn is_new(&self, interaction: InteractionId) -> bool {
        let mut seen = self.seen.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (ids, order) = &mut *seen;
        if !ids.insert(interaction) {
            return false;
        }
        if order.len() == IDS_REMEMBERED {
            order.pop_front().map(|oldest| ids.remove(&oldest));
        }
        order.push_back(interaction);
        true
    }
}
