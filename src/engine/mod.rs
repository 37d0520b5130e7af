//! The one path that every command and button takes: find the campaign, skip a replay, run the
//! command, save in one transaction, and only then reply.

mod answer;
mod controls;
mod dice;
mod door;
mod lanes;
mod membership;
mod messages;
mod perform;
mod pictures;
mod privacy;
mod reader;
mod room;
mod save;
mod seen;
mod timers;
mod transact;
mod writer;

use std::{collections::BTreeMap, path::Path, sync::Arc, time::Instant};

use tokio::sync::{mpsc, oneshot};

pub use self::{answer::Answer, door::Door, membership::Membership, timers::Rung};
use self::{
    controls::{Control, Tap},
    lanes::Lane,
    perform::Call,
    reader::Read,
    seen::Seen,
    transact::{Task, Work},
    writer::{Job, Written},
};
use crate::{
    campaign::{archive::Needs, invocation::Invocation},
    commands::CATALOG,
    ids::InteractionId,
    metrics::METRICS,
    rules::Rules,
    store::{self, cache::Cache},
    table::{Caller, Effect, Refusal, ValueKind},
    views,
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
    /// The name of the file that came with it.
    pub file_name: Option<String>,
}

impl Request {
    pub fn new(interaction: InteractionId, caller: Caller, input: Input) -> Self {
        Self { interaction, caller, input, filled: BTreeMap::new(), set_faces: Vec::new(), file_name: None }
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
}

impl Input {
    /// Gives a command the text of the file that came with it.
    pub fn attach(&mut self, text: String) {
        if let Self::Command(invocation) = self {
            invocation.args.insert("file".to_owned(), text);
        }
    }

    /// It takes a file or gives one, which may be large.
    pub fn moves_a_file(&self) -> bool {
        let Ok(Task::Run(command, ..)) = self.task() else { return false };
        matches!(command.kind.needs, Needs::Rolls | Needs::Story | Needs::DossierWithHistory)
            || command.parameters.iter().any(|it| matches!(it.kind, ValueKind::File))
    }

    fn task(&self) -> Result<Task, Refusal> {
        match self {
            Self::Command(invocation) => {
                let command = CATALOG.listed(&invocation.command).ok_or_else(perform::unknown_command)?;
                Ok(Task::Run(command, invocation.clone(), Tap::default()))
            }
            Self::Press(id) => match Control::parse(id) {
                Some(Control::Stored(position)) => Ok(Task::Press(position)),
                Some(Control::Carried(invocation, tap)) => Ok(Task::Run(
                    CATALOG.offered(&invocation.command).ok_or_else(perform::unknown_command)?,
                    invocation,
                    tap,
                )),
                None => Err(Refusal::new("I do not know that button. Type the command instead.")),
            },
        }
    }
}

/// What would be a chore to type again.
fn long_texts(request: &Request, task: &Result<Task, Refusal>) -> Vec<String> {
    let mut texts: Vec<&String> = request.filled.values().collect();
    if let Ok(Task::Run(command, invocation, _)) = task
        && texts.is_empty()
    {
        let typed = command.parameters.iter().filter(|it| matches!(it.kind, ValueKind::Text { .. }));
        texts.extend(typed.filter_map(|it| invocation.args.get(&it.name())));
    }
    texts.into_iter().filter(|text| text.chars().count() > QUICKLY_TYPED).cloned().collect()
}

/// Characters.
const QUICKLY_TYPED: usize = 100;

fn report(error: &store::Error) {
    tracing::error!(%error, "the database failed");
    METRICS.database_failing.set(1);
}

pub struct Engine {
    jobs: mpsc::Sender<Job>,
    readers: store::Readers,
    cache: Arc<Cache>,
    reading: Lane,
    writing: Lane,
    drawing: Lane,
    seen: Seen,
    unsaved: messages::Unsaved,
    /// Those of a new campaign.
    rules: Rules,
}

impl Engine {
    pub async fn open(database: &Path, rules: Rules) -> store::Result<Self> {
        let (connection, readers) = store::open(database).await?;
        let cache = Arc::new(Cache::default());
        let (jobs, [reading, writing, drawing]) =
            (writer::spawn(connection, cache.clone(), rules)?, Default::default());
        Ok(Self {
            jobs,
            readers,
            cache,
            reading,
            writing,
            drawing,
            seen: Seen::default(),
            unsaved: Default::default(),
            rules,
        })
    }

    pub async fn handle(&self, request: Request) -> Answer {
        let (started, interaction) = (Instant::now(), request.interaction);
        let Caller { user, home, .. } = request.caller;
        let mut task = request.input.task();
        if let Ok(Task::Run(_, invocation, _)) = &mut task {
            invocation.args.extend(request.filled.clone());
        }
        let command = match task {
            Ok(Task::Run(command, ..)) => command.name,
            Ok(_) => "button",
            Err(_) => "unknown",
        };
        let written = long_texts(&request, &task);
        let mut answer = match task {
            _ if !self.seen.insert(interaction) => Answer::default(),
            // Discord takes spaces for an answer, and a blank would count as an option that was left out.
            _ if !request.filled.is_empty() && request.filled.values().all(|text| text.trim().is_empty()) => {
                Answer::refusal(
                    user,
                    "That form is blank, so nothing was changed. Open it again, and type something.",
                )
            }
            Ok(task) => self.answer(request, task).await,
            Err(refusal) => Answer::refusal(user, &refusal.text),
        };
        views::length::curb(&mut answer.replies);
        for reply in &mut answer.replies {
            views::post::hand_back(reply, &written);
            pictures::draw(reply, &self.drawing, home).await;
        }
        let (outcome, took) = (answer.outcome(), started.elapsed());
        METRICS.count(outcome, took);
        // Nothing that a user typed, and no user's id: a log cannot be erased.
        tracing::debug!(%interaction, command, outcome, micros = took.as_micros() as u64, "answered");
        answer
    }

    async fn answer(&self, request: Request, mut task: Task) -> Answer {
        let Caller { user, home, .. } = request.caller;
        if let Task::Run(command, invocation, tap) = &task
            && command.kind.effect != Effect::Changes
        {
            match self.read(Call { command, invocation, tap: *tap, games: self.rules }, &request).await {
                Ok(Read::Answered(answer)) => return answer,
                Ok(Read::ToKeep(campaign, replies)) => {
                    task = Task::Keep(campaign, replies, command.kind.notes_its_user())
                }
                Ok(Read::NoCampaign) => {}
                Err(error) => {
                    report(&error);
                    return Answer::not_saved(user, &error);
                }
            }
        }
        let written = async {
            let written = self.write(Work::Request(request, task)).await;
            written.unwrap_or_else(|error| Answer::not_saved(user, &error))
        };
        self.writing.in_turn_with_rest(home, written, |answer| answer.took).await
    }

    async fn read(&self, call: Call<'_>, request: &Request) -> store::Result<Read> {
        // Boxed, so that the many requests that only write do not carry room for it.
        let read = || Box::pin(reader::read(self, call, request));
        if call.command.kind.effect == Effect::None {
            return read().await;
        }
        self.reading.in_turn(request.caller.home, async { read().await }).await
    }

    async fn write(&self, work: Work) -> Written {
        let stopped = || Err(store::Error::Other("the writer has stopped".to_owned()).into());
        let written = self.ask(|reply| Job::Work(Box::new(work), reply)).await.unwrap_or_else(stopped);
        match &written {
            Ok(answer) if answer.saved => _ = METRICS.database_failing.set(0),
            Ok(_) => {}
            Err(error) => report(error),
        }
        written
    }

    /// The next reply in that step's channel will tell of it.
    pub async fn note_undelivered(&self, step: InteractionId) {
        if let Some(Err(error)) = self.ask(|done| Job::Undelivered(step, done)).await {
            report(&error);
        }
    }

    /// The number that stands for a user or a channel named at the terminal.
    pub async fn terminal_number(&self, name: &str) -> anyhow::Result<u64> {
        let number = self.ask(|reply| Job::TerminalName(name.to_owned(), reply)).await;
        Ok(number.ok_or_else(|| anyhow::anyhow!("the writer has stopped"))??)
    }

    /// Finishes the commands that are waiting, and closes the database.
    pub async fn close(&self) {
        self.save_messages().await;
        self.readers.close().await;
        self.ask(Job::Close).await;
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).await.ok()?;
        answer.await.ok()
    }
}
